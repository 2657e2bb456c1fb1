"""A sentence for the page that a redirect leads to, such as what an import has brought.

It travels in the address, so a form that is sent twice gets it too. It is signed, so that nobody
can make a link that puts words into the app's mouth.
"""

from django.core import signing
from django.http import HttpRequest

_KEY = "notice"


def query(code: str, words: str) -> dict[str, str]:
    """For the address of a page of the table with this code."""
    return {_KEY: _signer(code).sign_object(words)}


def notice_in(request: HttpRequest, code: str) -> str:
    try:
        return str(_signer(code).unsign_object(request.GET[_KEY]))
    except (KeyError, signing.BadSignature):
        return ""


def _signer(code: str) -> signing.Signer:
    return signing.Signer(salt=f"notice at {code}")
