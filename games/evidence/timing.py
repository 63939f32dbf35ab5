"""What the server's clock shows."""

from games.evidence.log import Log

CARD_MS = 150
"""The least that finding and moving a card takes, on average, on a deal never seen before."""
KEY_MS = 10
"""Three times as fast as a held key usually repeats."""
HEAD_START_MS = 1000
"""Allows for an opening flurry, so that a few quick taps prove nothing."""


def pace(log: Log) -> str | None:
    """Whether the moves were ever ahead of the fastest hand, counting from Play.

    A stalled link delays moves and never brings them forward, so no burst is judged by itself.
    """
    needed, furthest, sentence = -HEAD_START_MS, 0, None
    for count, moment in enumerate(log.by_hand, 1):
        needed += CARD_MS if moment.number in log.fresh else KEY_MS
        if needed - moment.ms > furthest:
            furthest = needed - moment.ms
            sentence = (
                f"{count:,} moves arrived within {moment.ms / 1000:.2f} seconds of Play, "
                f"and the fastest hand needs {needed / 1000:.2f} seconds for them."
            )
    return sentence
