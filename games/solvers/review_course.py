from games.engine.course import Course

__all__ = ["Course"]
