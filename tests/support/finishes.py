"""Games that Finish can win."""

from games import engine
from tests.support.games import won_lines


def before_finish(slug):
    """A seed, the actions so far, and the table. Klondike has cards left in the stock and one
    face down, all seen by playing on and undoing."""
    seed, line, _ = won_lines(slug)[slug == "klondike"]
    actions = [*line[:-1], *["undo"] * (24 if slug == "klondike" else 12)]
    return seed, actions, engine.play(slug, seed=seed, actions=" ".join(actions))


def figures(table):
    """Finish the game, and return the card, the score and the streak after each move."""
    rows = []
    for move in table.finishing_moves():
        table.act(move)
        rows.append((table.step.card, table.score, table.variant.streak(table.position)))
    assert table.won
    return rows
