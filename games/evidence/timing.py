"""What the server's clock shows."""

from statistics import median_low

from games.evidence.log import Log

CARD_MS = 150
"""The least that finding and moving a card takes, on average, on a deal never seen before."""
KEY_MS = 10
"""Three times as fast as a held key usually repeats."""
HEAD_START_MS = 1000
"""Allows for an opening flurry, so that a few quick taps prove nothing."""

RUN, ON_BEAT = 30, 27
LEEWAY, LEEWAY_MS = 0.05, 15
"""How far off the beat a move may be: this share of it, or this much for the network."""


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


def even_timing(log: Log) -> str | None:
    """Whether a long run of card moves kept a steadier beat than a hand that has to aim."""
    moments = log.course.moments
    gaps = [moments[number].ms - moments[number - 1].ms for number in sorted(log.fresh)]
    # A page that outruns a slow link sends a request every round trip, some with several actions.
    trips = [
        moments[n - 1].ms - moments[n - 2].ms
        for n in log.batched - log.by_finish
        if n - 1 not in log.batched
    ]
    for start in range(len(gaps) - RUN + 1):
        run = gaps[start : start + RUN]
        beat = median_low(run)
        leeway = max(LEEWAY_MS, round(beat * LEEWAY))
        on_beat = sum(abs(gap - beat) <= leeway for gap in run)
        # Moves that share a request share a time, which says nothing about their rhythm.
        if beat > leeway and on_beat >= ON_BEAT and all(abs(t - beat) > leeway for t in trips):
            return (
                f"In a run of {RUN} card moves, {on_beat} came {beat:,} ms after the action "
                f"before, give or take {leeway} ms."
            )
    return None
