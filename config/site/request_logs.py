import logging

from django.http import HttpRequest


class DescribeRequest(logging.Filter):
    """Adds the request, and the address that rate limits see, to what Django logs about one."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest):
            # Logging is set up before models can be imported.
            from allauth.account.adapter import get_adapter  # noqa: PLC0415

            vars(record).update(method=request.method, path=request.path)
            record.client = get_adapter().get_client_ip(request)
        return True
