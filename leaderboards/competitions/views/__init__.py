from leaderboards.competitions.views.pages import panel

__all__ = ["panel"]
