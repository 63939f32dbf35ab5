"""Starting a practice game from a move of a replay."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import engine
from games.engine.actions import END, UNDO
from games.engine.game import MAX_ACTIONS
from games.models import Deal, Game
from games.refusal import Refusal
from games.services import dealing, playing


def line_to(replay: engine.Replay, number: int | None) -> list[str]:
    """The actions that give a replay's board and score after ``number`` of its own.

    Undone moves are left out, unless they led to a fee, which undo does not give back.
    """
    if number is None or not 0 <= number <= len(replay.actions):
        raise Refusal("no_such_move", "This replay has no such move. Pick one from the list.")
    table = engine.Game.deal(replay.variant, replay.seed, replay.deck)
    line: list[engine.Action] = []
    standing: list[int] = []
    last_fee = -1
    for sent, _ in replay.actions[:number]:
        action = table.act(sent)
        if action == UNDO:
            start = standing.pop()
            if start > last_fee:
                del line[start:]
            else:
                line.append(action)
        elif action != END:
            if action.source in replay.variant.fees:
                last_fee = len(line)
            standing.append(len(line))
            line.append(action)
    if table.won or len(line) >= MAX_ACTIONS:
        raise Refusal("finished", "The game is over at that move. Step back, then play on.")
    return [str(action) for action in line]


@transaction.atomic
def play_on(player: User, replay: engine.Replay, line: Sequence[str]) -> Game:
    """Start an untimed game on a replay's deal, with a line from ``line_to`` already played."""
    game = dealing.start(player, _open_deal(replay), head_start=len(line))
    outcome = playing.act(player, game.pk, seq=0, actions=line)
    if outcome.error:
        raise outcome.error
    return outcome.game


def _open_deal(replay: engine.Replay) -> Deal:
    """The replay's deal, which is never matched to a secret one."""
    variant = replay.variant
    if replay.seed:
        return dealing.known_deal(variant, replay.seed)
    deck = " ".join(replay.deck)
    fields = {"variant_slug": variant.slug, "rules": variant.rules, "seed": "", "deck": deck}
    known = Deal.objects.filter(revealed_at__isnull=False, **fields).first()
    return known or Deal.objects.create(revealed_at=timezone.now(), **fields)
