"""Every check, under the name of its kind."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from games.engine import Action
from games.evidence import agreement, foresight, timing
from games.evidence.log import Log


class Sign(NamedTuple):
    kind: str
    detail: str


def signs_in(
    log: Log, solver_line: Sequence[Action] = (), earlier: Iterable[Sequence[Action]] = ()
) -> list[Sign]:
    """At most one sign of each kind. The lines to compare with hold no undos."""
    choices = agreement.Choices(log)
    details = {
        "pace": timing.pace(log),
        "even_timing": timing.even_timing(log),
        "solver_line": agreement.solver_line(choices, solver_line),
        "earlier_game": agreement.earlier_game(choices, earlier),
        "unseen_cards": foresight.unseen_cards(log),
    }
    return [Sign(kind, detail) for kind, detail in details.items() if detail]
