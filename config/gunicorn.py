from datetime import timedelta
from logging import getLogger
from typing import Any

from gunicorn import glogging

from config import logs

requests = getLogger("config.requests")


class Logger(glogging.Logger):  # type: ignore[misc]
    """Sends gunicorn's own messages to the site's log, in its format and at its level."""

    def setup(self, cfg: Any) -> None:
        logs.start()
        self.error_log.propagate = True

    def access(self, resp: Any, req: Any, environ: dict[str, Any], request_time: timedelta) -> None:
        fields = {
            "method": req.method,
            "path": environ.get("PATH_INFO"),
            "status_code": int(str(resp.status).split()[0]),
            "ms": round(request_time.total_seconds() * 1000, 1),
        }
        requests.info("Answered a request.", extra=fields)
