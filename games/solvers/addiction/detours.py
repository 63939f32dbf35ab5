"""Cut from a line every slide that it can do without."""

from collections.abc import Sequence

from games.solvers.addiction.board import GAP, TWOS, Board, Slide, runs_of


def without_detours(board: Board, slides: Sequence[Slide]) -> list[Slide]:
    """Slides that build the same runs, repeat no board, and of which none can be left out."""
    boards, kept = _follow(board, slides)
    goal = runs_of(boards[-1])
    shortened = True
    while shortened:
        shortened = False
        for index in reversed(range(len(kept))):
            if index >= len(kept):
                continue
            rest, _ = _follow(boards[index], kept[index + 1 :])
            if runs_of(rest[-1]) == goal:
                boards, kept = _follow(board, kept[:index] + kept[index + 1 :])
                shortened = True
    return kept


def _follow(board: Board, slides: Sequence[Slide]) -> tuple[list[Board], list[Slide]]:
    """Play each card that still can move, wherever it now goes, and cut out any circle."""
    boards = {board: 0}
    played: list[Slide] = []
    cells = bytearray(board)
    for card, planned in slides:
        cell = planned if card in TWOS else cells.find(card - 1) + 1
        if cells[cell] != GAP:
            continue
        cells[cells.find(card)] = GAP
        cells[cell] = card
        played.append(Slide(card, cell))
        depth = boards.setdefault(bytes(cells), len(played))
        while len(played) > depth:
            played.pop()
            if len(boards) > depth + 1:
                boards.popitem()
    return list(boards), played
