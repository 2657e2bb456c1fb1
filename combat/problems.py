"""Why a request is turned down, other than by a rule. A plain `Refusal` is a 422."""

from rules.text import Refusal, Text


class Problem(Refusal):
    status: int
    code: str


class Unauthorised(Problem):
    status, code = 401, "unauthorised"


class Forbidden(Problem):
    status, code = 403, "forbidden"


class NotFound(Problem):
    status, code = 404, "not_found"


class Changed(Problem):
    status, code = 409, "changed"


class TooLarge(Problem):
    status, code = 413, "too_large"


class TooOften(Problem):
    status, code = 429, "too_often"


class Unavailable(Problem):
    status, code = 503, "unavailable"


def no_seat() -> Unauthorised:
    return Unauthorised(Text("This link or seat is no longer valid. Ask the GM for a new link."))


def no_such_thing() -> NotFound:
    return NotFound(Text("There is nothing at this address. It may have been deleted."))
