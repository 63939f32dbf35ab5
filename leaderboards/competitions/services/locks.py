from uuid import UUID

from leaderboards.competitions.models import Competition


def lock(competition_id: UUID) -> Competition:
    """A competition that nobody can enter, change or close until the transaction ends."""
    return Competition.objects.select_for_update(no_key=True).get(pk=competition_id)
