import pytest

from games.engine import IllegalActionError, ReplayError, check_replay, read_replay
from tests.games.engine.cases import CASES, deal


def each(*, illegal):
    return pytest.mark.parametrize(
        "case",
        [
            pytest.param(case, id=f"{slug} {number}: {case['name']}")
            for slug, cases in CASES.items()
            for number, case in enumerate(cases, 1)
            if ("illegal_action" in case) == illegal
        ],
    )


def as_file(case):
    names = [name for name in ("variant", "seed", "deck", "score") if name in case]
    return "".join(f'[{name.title()} "{case[name]}"]\n' for name in names) + case["actions"]


@each(illegal=False)
def test_a_legal_game_reaches_the_known_result(case):
    game = deal(case)
    for action in case["actions"].split():
        game.act(action)
    for played in (game, check_replay(read_replay(as_file(case)))):
        assert (played.score, played.won) == (case["score"], case["won"])
        assert played.board == case["board"]
        assert sorted(played.legal) == case["legal"]


@each(illegal=True)
def test_the_known_action_is_the_first_to_be_refused(case):
    *before, illegal = case["actions"].split()[: case["illegal_action"]]
    game = deal(case)
    for action in before:
        game.act(action)
    with pytest.raises(IllegalActionError):
        game.act(illegal)
    with pytest.raises(ReplayError) as refusal:
        check_replay(read_replay(as_file(case)))
    assert (refusal.value.code, refusal.value.action) == ("illegal", case["illegal_action"])
