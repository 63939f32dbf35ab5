from leaderboards.ranking import Result, ranked, total


def test_score_comes_first_then_time_and_equals_share_a_rank():
    results = {"a": (10, 5), "b": (20, 9), "c": (20, 8), "d": (20, 9), "e": (-5, 1)}
    order = ranked(results, lambda name: Result(*results[name]))
    assert list(order) == [(1, "c"), (2, "b"), (2, "d"), (4, "a"), (5, "e")]


def test_a_round_counts_at_least_nothing_and_a_missed_one_takes_the_whole_clock():
    assert total([Result(300, 1000), Result(-100, 2000), None], 60) == Result(300, 63_000)
