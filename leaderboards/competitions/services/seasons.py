"""A series' season table, stored so that its page reads one page of rows."""

from collections import defaultdict
from uuid import UUID

from django.db import transaction

from leaderboards import ranking
from leaderboards.competitions.models import Entry, Season, SeasonRow, Series
from leaderboards.ranking import Result


@transaction.atomic
def rebuild(series_id: UUID | None) -> None:
    """Add up each player's best closed weeks. Its lock comes after a week's, before a board's."""
    if series_id is None:
        return
    season, _ = Season.objects.select_for_update(no_key=True).get_or_create(series_id=series_id)
    series = Series.objects.get(pk=series_id)
    counting = series.shared_weeks.filter(cancelled_at=None)
    entries = Entry.objects.filter(competition__in=counting, rank__isnull=False)
    weeks = defaultdict(list)
    for player_id, score, time_ms in entries.values_list("player", "score", "time_ms"):
        weeks[player_id].append(Result(score, time_ms))
    totals = {}
    for player_id, results in weeks.items():
        best = sorted(results, key=lambda result: result.key)[: series.best_weeks]
        totals[player_id] = Result(sum(r.score for r in best), sum(r.time_ms for r in best))
    season.rows.all().delete()
    rows = (
        SeasonRow(
            season=season,
            player_id=player_id,
            place=place,
            rank=rank,
            weeks_played=len(weeks[player_id]),
            **totals[player_id]._asdict(),
        )
        for place, (rank, player_id) in enumerate(
            ranking.ranked(sorted(totals), totals.__getitem__), 1
        )
    )
    season.size = len(SeasonRow.objects.bulk_create(rows, batch_size=500))
    season.save(update_fields=("size",))
