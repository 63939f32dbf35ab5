"""A replay played through once: each position, and what each action did."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from games import engine
from games.engine.actions import END, UNDO
from games.engine.cards import Pile
from games.engine.game import Step
from games.engine.variant import Seen, Variant


class Moment(NamedTuple):
    """The game after ``number`` actions. Moment 0 is the deal."""

    number: int
    action: engine.Action | None
    words: str
    points: int
    score: int
    ms: int
    step: Step
    seen: Seen
    undone: bool = False
    """Whether this is a move that was later taken back, or the undo that took it."""


@dataclass(frozen=True)
class Timeline:
    variant: Variant[Any]
    moments: tuple[Moment, ...]

    @property
    def last(self) -> Moment:
        return self.moments[-1]

    @property
    def kept(self) -> list[Moment]:
        """The moves that stood."""
        return [m for m in self.moments[1:] if not m.undone and m.action != END]

    def at(self, number: int) -> Moment:
        return self.moments[min(max(number, 0), self.last.number)]

    def picture(self, moment: Moment) -> engine.Game:
        """A game that is good for drawing only: it has no history."""
        return engine.Game(self.variant, moment.step, seen=moment.seen)


def timeline_of(replay: engine.Replay) -> Timeline:
    return _played(replay.variant, replay.seed, replay.deck, replay.actions)


# A viewer asks for its boards straight after its page, so the last few are worth keeping.
@lru_cache(maxsize=4)
def _played(
    variant: Variant[Any], seed: str, deck: Pile, actions: Sequence[engine.TimedAction]
) -> Timeline:
    game = engine.Game.deal(variant, seed, deck)
    moments = [Moment(0, None, "The deal", 0, game.score, 0, game.step, game.seen)]
    standing: list[int] = []
    for number, (sent, ms) in enumerate(actions, 1):
        before = moments[-1]
        card = game.card_at(sent.source)
        action = game.act(sent)
        words = variant.describe(action, card)
        if action == UNDO:
            taken = moments[standing.pop()]
            moments[taken.number] = taken._replace(undone=True)
            words = f"undo move {taken.number}"
        else:
            standing.append(number)
        score = game.score
        moments.append(
            Moment(
                number,
                action,
                words[0].upper() + words[1:],
                score - before.score,
                score,
                before.ms if ms is None else ms,
                game.step,
                before.seen if game.seen == before.seen else game.seen,
                undone=action == UNDO,
            )
        )
    return Timeline(variant, tuple(moments))


class Parting(NamedTuple):
    """Where two games on one deal first differ, leaving out the moves that were undone."""

    shared: int
    """How many moves they have in common."""
    moves: tuple[Moment | None, ...]
    """What each did next: None for one that played no more."""


def parting(one: Timeline, other: Timeline) -> Parting | None:
    lines = one.kept, other.kept
    for shared in range(max(map(len, lines))):
        first, second = (line[shared] if shared < len(line) else None for line in lines)
        if first is None or second is None or first.action != second.action:
            return Parting(shared, (first, second))
    return None
