"""A replay as a clean file."""

from games.engine.game import MAX_ACTIONS
from games.engine.replay.decoding import checked_text
from games.engine.replay.headers import check_extra_names, write_header
from games.engine.replay.record import FORMAT, Replay, TimedAction, seconds
from games.engine.replay.scanning import MAX_HEADERS, too_many_actions, too_many_headers

ACTIONS_A_LINE = 6


def write_replay(replay: Replay) -> str:
    """Text that ``read_replay`` turns back into an equal replay."""
    check_extra_names(list(replay.headers))
    if len(replay.actions) > MAX_ACTIONS:
        raise too_many_actions()
    headers = {
        "Format": FORMAT,
        "Variant": replay.variant.slug,
        "Rules": replay.variant.rules,
        "Seed": replay.seed or None,
        "Deck": " ".join(replay.deck),
        "Limit": replay.limit,
        "Score": replay.score,
        **replay.headers,
    }
    lines = [write_header(name, value) for name, value in headers.items() if value is not None]
    if len(lines) > MAX_HEADERS:
        raise too_many_headers()
    words = [_word(timed) for timed in replay.actions]
    rows = [" ".join(words[i : i + ACTIONS_A_LINE]) for i in range(0, len(words), ACTIONS_A_LINE)]
    return checked_text("\n".join([*lines, "", *rows]) + "\n")


def _word(timed: TimedAction) -> str:
    return str(timed.action) if timed.ms is None else f"{timed.action}@{seconds(timed.ms)}"
