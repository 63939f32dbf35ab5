from leaderboards.daily.models import Daily


def lock(daily: Daily) -> Daily:
    """Entering and closing take turns. The deal is read afterwards, so that it is not stale."""
    return Daily.objects.select_for_update(no_key=True).get(pk=daily.pk)
