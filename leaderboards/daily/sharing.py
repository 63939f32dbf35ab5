"""A result to paste into a chat. It names no card, move or par, so it spoils nothing."""

from django.utils.dateformat import format as format_date

from games.models import Game
from games.templatetags.clocks import clock
from leaderboards.daily.models import Daily


def share_text(daily: Daily, game: Game, *, streak: int, url: str) -> str:
    pace = f" in {clock(game.time_ms // 1000)}" if game.time_limit else ", untimed"
    won = "🏆 Won: " if game.ending == Game.Ending.WON else ""
    lines = [
        f"Evenhand daily {game.variant.name}, {format_date(daily.day, 'j M Y')}",
        f"{won}{game.score:,} points{pace}",
    ]
    if streak > 1:
        lines.append(f"🔥 {streak} days in a row")
    return "\n".join([*lines, url])
