"""Everything that changes a competition."""

from leaderboards.competitions.services import closing, reminding, scoring, weekly
from leaderboards.competitions.services.scoring import settle

__all__ = ["settle", "sweep"]


def sweep() -> None:
    """Do all that is due. Running it late, again or twice at once is safe."""
    scoring.settle_missed()
    closing.close_due()
    weekly.plan_all()
    reminding.send_due()
