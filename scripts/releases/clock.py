from dataclasses import dataclass
from datetime import UTC, datetime, timedelta


@dataclass
class Clock:
    """The recorded site's time, which moves only when it is told to."""

    moment: datetime

    def now(self) -> datetime:
        return self.moment

    def wait(self, **length: float) -> None:
        self.moment += timedelta(**length)


clock = Clock(datetime(2025, 6, 2, 9, tzinfo=UTC))
