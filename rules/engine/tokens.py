"""Single-use tokens, one for each open prompt.

A token is a handle plus a seal. The handle names one opening of a prompt: it lasts while others
answer other prompts, and a prompt that is answered, or closes and comes back, gets a new one.
The seal covers the fields, so it breaks when the question changes under a handle.
"""

from collections.abc import Iterable, Mapping
from hashlib import blake2b

from rules.engine.prompts import Prompt

_HALF = 12

Ledger = Mapping[str, int]
"""For the key of each open prompt, the table version at which it opened."""


def renewed(ledger: Ledger, prompts: Iterable[Prompt], version: int, spent: str = "") -> Ledger:
    keys = (prompt.key for prompt in prompts)
    return {key: version if key == spent else ledger.get(key, version) for key in keys}


def well_formed(token: str) -> bool:
    return len(token) == 2 * _HALF and token.isascii() and token.isalnum()


class Tokens:
    def __init__(self, secret: str, ledger: Ledger, prompts: Iterable[Prompt]) -> None:
        self._secret = secret.encode()
        self._ledger = ledger
        self._prompts = prompts

    def handle(self, prompt: Prompt) -> str:
        return self._digest(f"{prompt.key}:{self._ledger.get(prompt.key, 0)}")

    def token(self, prompt: Prompt) -> str:
        terms = [(field.name, field.terms()) for field in prompt.form]
        handle = self.handle(prompt)
        return handle + self._digest(repr((handle, terms, prompt.basis)))

    def find(self, handle_or_token: str) -> Prompt | None:
        """The open prompt with this handle. Whether a token's seal holds is the caller's check."""
        handle = handle_or_token[:_HALF]
        return next((prompt for prompt in self._prompts if self.handle(prompt) == handle), None)

    def _digest(self, text: str) -> str:
        return blake2b(text.encode(), key=self._secret, digest_size=_HALF // 2).hexdigest()
