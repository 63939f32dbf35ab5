"""The course of a finished game: the moves that were not undone, and where each led."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from games.engine import Action, Game, Replay, TimedAction
from games.engine.actions import END, UNDO
from games.engine.game import MAX_ACTIONS, Step


class Played(NamedTuple):
    number: int
    """Its place in the log, from 1, which also counts undone moves and undos."""
    action: Action


@dataclass(frozen=True)
class Course:
    replay: Replay
    moves: tuple[Played, ...]
    positions: tuple[Any, ...]
    """``positions[i]`` is the position after ``i`` of the moves."""
    score: int

    @classmethod
    def of(cls, replay: Replay) -> "Course":
        game = Game.deal(replay.variant, replay.seed, replay.deck)
        moves: list[Played] = []
        positions = [game.position]
        for number, timed in enumerate(replay.actions, 1):
            action = game.act(timed.action)
            if action == UNDO:
                del moves[-1], positions[-1]
            elif action != END:
                moves.append(Played(number, action))
                positions.append(game.position)
        return cls(replay, tuple(moves), tuple(positions), game.score)

    @property
    def won(self) -> bool:
        return self.replay.variant.won(self.positions[-1])

    def table(self, index: int) -> Game:
        """A game that stands at one of the positions, with nothing to undo."""
        return Game(self.replay.variant, Step(self.positions[index]))

    def branch(self, index: int, line: tuple[Action, ...]) -> tuple[Replay, int]:
        """The game up to a position and then the line; and the number of the line's first move."""
        log = [timed.action for timed in self.replay.actions if timed.action != END]
        before = log[: self.moves[index].number - 1] if index < len(self.moves) else log
        if len(before) + len(line) > MAX_ACTIONS:
            before = [move.action for move in self.moves[:index]]
        actions = tuple(map(TimedAction, [*before, *line][:MAX_ACTIONS]))
        branch = replace(self.replay, actions=actions, limit=None, score=None, headers={})
        return branch, len(before) + 1
