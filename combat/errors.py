"""Why a request or a command is turned down, other than by a rule. A plain `Refusal` is a 422."""

from rules.basics.text import Refusal, Text


class HttpError(Refusal):
    """A refusal with a status of its own. `code` is the `error` of the JSON routes."""

    status: int
    code: str


class BadRequest(HttpError):
    status = 400
    code = "bad_request"


class Unauthorised(HttpError):
    status = 401
    code = "unauthorised"


class Forbidden(HttpError):
    status = 403
    code = "forbidden"


class NotFound(HttpError):
    status = 404
    code = "not_found"


class WrongMethod(HttpError):
    status = 405
    code = "wrong_method"


class Changed(HttpError):
    status = 409
    code = "changed"


class TooLarge(HttpError):
    status = 413
    code = "too_large"


class TooOften(HttpError):
    status = 429
    code = "too_often"


class ServerError(HttpError):
    status = 500
    code = "server_error"


class Unavailable(HttpError):
    status = 503
    code = "unavailable"


class CommandFailed(Exception):
    """Whoever runs the server reads this in a terminal, in English and without a traceback."""

    def __init__(self, message: str, hint: str = "") -> None:
        super().__init__(f"{message}\n{hint}".strip())


def no_seat() -> Unauthorised:
    return Unauthorised(Text("This link or seat is no longer valid. Ask the GM for a new link."))


def no_room_for_file() -> Unavailable:
    return Unavailable(Text("The server has no room for this file now. Try later."))


def unfinished() -> Unavailable:
    return Unavailable(Text("The server could not finish this, so nothing was changed. Try again."))


def no_such_thing() -> NotFound:
    return NotFound(Text("There is nothing at this address. It may have been deleted."))
