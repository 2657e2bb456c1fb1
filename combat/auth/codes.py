"""A table's code, such as BAKO-RIMU. Knowing it lets someone ask for a seat."""

import re
import secrets
from functools import lru_cache

from django.db.models import Q, QuerySet
from django.utils.crypto import salted_hmac

from combat import rates
from combat.errors import NotFound
from combat.models import RetiredCode, Table
from rules.basics.text import Text

# These letters sound the same in German and in English, so a code can be read aloud.
_CONSONANTS = "BDFGKLMNPRST"
_VOWELS = "AEIOU"
_SYLLABLES = 4
_SCREEN_CODE = re.compile("[0-9a-f]{12}")


def new_code() -> str:
    while True:
        code = random_code()
        if not is_taken(code):
            return code


def random_code() -> str:
    code = ""
    for _ in range(_SYLLABLES):
        code += secrets.choice(_CONSONANTS) + secrets.choice(_VOWELS)
    return code


@lru_cache(maxsize=1024)
def screen_code(code: str) -> str:
    """Stands for the table's code in all that the shared screen gets, and lets nobody join.

    There are few enough codes to try them all, so the hash is keyed with the server's secret.
    """
    return salted_hmac("screen code", code, algorithm="sha256").hexdigest()[:12]


def is_screen_code(code: str) -> bool:
    return _SCREEN_CODE.fullmatch(code) is not None


def is_taken(code: str) -> bool:
    return _tables_with(code).exists()


def invites(code: str) -> bool:
    return Table.objects.filter(join_code=code).exists()


def normalised(typed: str) -> str:
    """A code may be typed in any case and with any separators, and 0 and 1 stand for O and I."""
    if is_screen_code(typed):
        return typed
    letters = typed.upper().replace("0", "O").replace("1", "I")
    return re.sub("[^A-Z]", "", letters)[:16]


def hyphenated(code: str) -> str:
    return f"{code[:4]}-{code[4:]}"


def table_to_join(typed: str, address: str) -> Table:
    """The table with this join code. `address` is the client's, whose wrong guesses are limited."""
    rates.GUESSES.check(address)
    table = Table.objects.filter(join_code=normalised(typed)).first()
    if table is None:
        raise wrong_guess(typed, address)
    return table


def table_with(typed: str) -> Table | None:
    """By its lasting code or its join code, and without a limit: for the command line."""
    return _tables_with(normalised(typed)).first()


def wrong_guess(typed: str, address: str) -> NotFound:
    rates.GUESSES.count(address)
    retired = RetiredCode.objects.filter(code=normalised(typed)).order_by("pk").last()
    if retired is None:
        reason = Text("No table has this code. Check it with your GM.")
    elif retired.table_deleted:
        reason = Text("This table has been deleted.")
    else:
        reason = Text("This invitation has been replaced. Ask the GM for the new one.")
    return NotFound(reason, field="code")


def _tables_with(code: str) -> QuerySet[Table]:
    return Table.objects.filter(Q(code=code) | Q(join_code=code))
