"""The only private parts of Twisted that we touch. It has no public way to do these things.

pyproject.toml allows only the versions of Twisted for which this has been tested. To allow a newer
one, install it and run tests/system/test_sizes.py.
"""

from typing import Any

# Each `request` is one of Daphne's, and so a `twisted.web.http.Request`.


def skip_form_parsing(request: Any) -> None:
    """Twisted would parse every posted form for nobody, in memory and on the event loop."""
    # Setting an attribute that Twisted no longer knows would fail without a word.
    assert hasattr(request, "_parsePOSTFormSubmission")
    request._parsePOSTFormSubmission = False


def client_has_stopped_reading(request: Any) -> bool:
    """Whether an earlier response on this connection is still waiting to be read."""
    return bool(request.channel._waitingForTransport)


def raw_target(request: Any) -> bytes:
    """The path and query. `request.uri` is set only once the whole body has arrived."""
    return bytes(request.channel._path)
