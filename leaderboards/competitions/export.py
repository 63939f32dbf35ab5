"""Standings as a CSV file for a spreadsheet."""

import csv
import io
import unicodedata

from leaderboards import ranking
from leaderboards.competitions import selectors
from leaderboards.competitions.models import Competition

FORMULA_STARTS = ("=", "+", "-", "@")


def standings_csv(competition: Competition) -> bytes:
    """UTF-8 with a byte order mark, without which Excel misreads accents."""
    games = selectors.games_of(competition)
    counted = games.filter(selectors.COUNTS).values_list(
        "attempt__entry", "attempt__round__number", "score"
    )
    scores = {(entry_id, number): max(0, score) for entry_id, number, score in counted}
    flagged = set(games.filter(pace_flagged=True).values_list("attempt__entry", flat=True))
    numbers = range(1, competition.rounds + 1)
    disqualified = competition.entries.exclude(disqualified_at=None).select_related("player")
    rows = [
        *ranking.ranked(selectors.standings(competition), selectors.result_of),
        *(("", entry) for entry in disqualified.order_by(*ranking.BEST_FIRST, "id")),
    ]

    file = io.StringIO()
    writer = csv.writer(file)
    rounds = [f"Round {number}" for number in numbers]
    writer.writerow(
        ["Rank", "Player", "Score", "Seconds", *rounds, "Medal", "Pace flag", "Disqualified"]
    )
    writer.writerows(
        [
            rank,
            as_text(entry.player.display_name),
            entry.score,
            f"{entry.seconds:.3f}",
            *(scores.get((entry.pk, number), "") for number in numbers),
            entry.medal,
            "yes" if entry.pk in flagged else "",
            as_text(entry.disqualification),
        ]
        for rank, entry in rows
    )
    return file.getvalue().encode("utf-8-sig")


def as_text(text: str) -> str:
    """Text that no spreadsheet runs, even one that splits cells at semicolons or tabs."""
    return ";".join(map(_defused, " ".join(text.split()).split(";")))


def _defused(text: str) -> str:
    # Some spreadsheets also accept the full-width signs, and skip leading spaces and quotes.
    start = unicodedata.normalize("NFKC", text).lstrip(' "')
    return f"'{text}" if start.startswith(FORMULA_STARTS) else text
