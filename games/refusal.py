"""The one way in which a service says no."""

from http import HTTPStatus


class Refusal(Exception):
    """A page shows the message. The API answers with it, the code and the status."""

    def __init__(self, code: str, message: str, status: HTTPStatus = HTTPStatus.CONFLICT) -> None:
        super().__init__(message)
        self.code = code
        self.status = status
