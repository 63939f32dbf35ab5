"""Demo accounts and their games, so that a new site has something on every page."""

from config.site.demo.filling import RealPlayersError, fill
from config.site.demo.removing import remove

__all__ = ["RealPlayersError", "fill", "remove"]
