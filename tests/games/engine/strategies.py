"""Games for property tests."""

from hypothesis import strategies as st

from games.engine import play
from tests.games.engine.cases import won_cases

seeds = st.text("abcXYZ0123456789_-", min_size=1, max_size=64)


@st.composite
def logs(draw, slug):
    """A seed and legal actions. Half start along a winning line, to reach late positions."""
    if draw(st.booleans()):
        case = draw(st.sampled_from([case for case in won_cases(slug) if "seed" in case]))
        seed, line = case["seed"], case["actions"].split()
        actions = line[: len(line) - draw(st.integers(0, len(line)))]
    else:
        seed, actions = draw(seeds), []
    game = play(slug, seed=seed, actions=actions)
    random = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(0, 80))):
        if legal := game.legal:
            actions.append(str(game.act(random.choice(legal))))
    return seed, actions


def games(slug):
    return logs(slug).map(lambda log: play(slug, seed=log[0], actions=log[1]))
