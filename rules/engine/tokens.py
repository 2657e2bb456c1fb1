"""Single-use tokens, one for each open prompt.

A token is a handle plus a seal. The handle names one opening of a prompt, and lasts while others
answer other prompts. The seal covers the fields, so it breaks when the question changes under a
handle.

A handle is made of the prompt's key and its entry in the ledger. A required prompt has an entry for
as long as it is open. The hundreds of optional ones get theirs only when a token has to end, so a
step need not list them.
"""

from collections.abc import Iterable, Mapping
from hashlib import blake2b

from rules.engine.prompts import Prompt

MAX_ENDED = 2000
"""The ledger remembers so many optional prompts whose tokens have ended."""

_HALF = 12
_OPTIONAL = "?"

Ledger = Mapping[str, int]
"""The table version from which each prompt's present handle counts."""


def renewed(
    ledger: Ledger, required: Iterable[Prompt], ended: Iterable[Prompt], version: int
) -> Ledger:
    """The ledger at this version. The `ended` prompts have been answered or undone."""
    before = dict(ledger)
    for prompt in ended:
        # The newest come last.
        before.pop(_entry(prompt), None)
        before[_entry(prompt)] = version
    optional = [pair for pair in before.items() if pair[0].startswith(_OPTIONAL)]
    after = dict(optional[-MAX_ENDED:])
    for prompt in required:
        after[prompt.key] = before.get(prompt.key, version)
    return after


def well_formed(token: str) -> bool:
    return len(token) == 2 * _HALF and token.isascii() and token.isalnum()


class Tokens:
    def __init__(self, secret: str, ledger: Ledger) -> None:
        self._secret = secret.encode()
        self._ledger = ledger

    def handle(self, prompt: Prompt) -> str:
        entry = _entry(prompt)
        return self._digest(f"{entry}:{self._ledger.get(entry, 0)}")

    def token(self, prompt: Prompt) -> str:
        terms = [(field.name, field.terms()) for field in prompt.form]
        handle = self.handle(prompt)
        return handle + self._digest(repr((handle, terms, prompt.basis)))

    def find(self, handle_or_token: str, prompts: Iterable[Prompt]) -> Prompt | None:
        """The prompt with this handle. Whether a token's seal holds is the caller's check."""
        handle = handle_or_token[:_HALF]
        return next((prompt for prompt in prompts if self.handle(prompt) == handle), None)

    def _digest(self, text: str) -> str:
        return blake2b(text.encode(), key=self._secret, digest_size=_HALF // 2).hexdigest()


def _entry(prompt: Prompt) -> str:
    """The same key may be required at one time, and optional at another."""
    return prompt.key if prompt.required else _OPTIONAL + prompt.key
