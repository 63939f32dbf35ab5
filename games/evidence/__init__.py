"""Signs that a game was not played unaided, in pure Python. See ``docs/evidence.md``.

Each check returns one sentence with its figures, or None. Staff play too and the deal may still
be secret, so no sentence names a card, a move, a seed, a par or another player.
"""
