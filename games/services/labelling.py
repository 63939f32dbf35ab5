from games.models import Game


def started_by_token(game: Game) -> None:
    """Label a game that a token has asked for, unless play began without it."""
    untouched = Game.objects.filter(pk=game.pk, seq=0, finished_at=None)
    if not game.by_token and untouched.update(by_token=True):
        game.by_token = True
