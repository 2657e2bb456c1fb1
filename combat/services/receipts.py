"""Makes a request safe to send twice: its write leaves a receipt, and a second try finds that.

The receipt is stored in the write's own transaction, so there is never one without the other.
"""

from combat import limits
from combat.auth.actors import Actor
from combat.models import Receipt


class Repeated(Exception):
    """The request has been carried out already. `redirect` is where its reply led, if anywhere."""

    def __init__(self, redirect: str) -> None:
        super().__init__(redirect)
        self.redirect = redirect


def find(table_id: int, digest: str) -> Receipt | None:
    return Receipt.objects.filter(table=table_id, digest=digest).first()


def require_first_try(actor: Actor) -> None:
    if actor.request_digest:
        receipt = find(actor.table_id, actor.request_digest)
        if receipt:
            raise Repeated(receipt.redirect)


def add(table_id: int, digest: str, version: int) -> None:
    Receipt.objects.filter(table=table_id, version__lte=version - limits.KEPT_RECEIPTS).delete()
    Receipt.objects.create(table_id=table_id, digest=digest, version=version)


def note_redirect(actor: Actor, address: str) -> None:
    if actor.request_digest:
        receipt = Receipt.objects.filter(table=actor.table_id, digest=actor.request_digest)
        receipt.update(redirect=address)
