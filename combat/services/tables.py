"""Opening and renaming a table, and choosing its game."""

import hmac
from collections.abc import Iterable

from django.conf import settings
from django.db import transaction

from combat import limits, rates
from combat.auth import codes, keys
from combat.auth.actors import Actor
from combat.auth.keys import SeatKey
from combat.errors import Forbidden
from combat.models import RetiredCode, Table
from combat.network.clients import Client
from combat.services import carry_over, writing
from rules.basics.figures import GM
from rules.basics.text import Text
from rules.engine.contract import AnyRuleSet
from rules.engine.extras import Edition
from rules.engine.fields import TextField
from rules.engine.values import Values


def checked_name(name: object) -> str:
    field = TextField("name", Text("Name"), maximum=limits.MAX_NAME, blank=False)
    # None would be taken for "left out", and so pass as the field's empty default.
    return Values([field], {"name": "" if name is None else name}).text("name")


def authorise_new_table(password: str, client: Client) -> None:
    """Check the server's password, if it has one, and count towards the limit on new tables."""
    if settings.TABLE_PASSWORD:
        rates.GUESSES.check(client.address)
        if not hmac.compare_digest(keys.hashed(password), keys.hashed(settings.TABLE_PASSWORD)):
            rates.GUESSES.count(client.address)
            reason = Text("This server opens tables only with its password.")
            raise Forbidden(reason, field="password")
    elif client.is_guest:
        raise Forbidden(
            Text("Tables are opened on the GM's own computer. At this address you can join one.")
        )
    rates.TABLES.spend(client.address)


def open_table(name: object, key: str | None = None) -> SeatKey:
    name = checked_name(name)
    key = key or keys.new_key()
    with writing.one_writer(), transaction.atomic():
        code = codes.new_code()
        table = Table.objects.create(code=code, join_code=code, name=name)
        table.seats.create(ident=GM, name="", position=0, key_hash=keys.hashed(key))
    return SeatKey(code, GM, key)


def rename(actor: Actor, name: object) -> None:
    with writing.as_gm(actor) as write:
        write.table_fields["name"] = checked_name(name)


def choose_game(actor: Actor, rules: AnyRuleSet, edition: Edition) -> None:
    """All that the table has of its other games stays, out of sight."""
    with writing.as_gm(actor) as write:
        write.table_fields["game"] = rules.key
        if edition.options:
            carry_over.change_house_rules(write, rules, edition.options)


def retire_codes(ended: Iterable[str], *, table_deleted: bool) -> None:
    for code in ended:
        retired = RetiredCode.objects.create(code=code, table_deleted=table_deleted)
        RetiredCode.objects.filter(pk__lte=retired.pk - limits.KEPT_RETIRED_CODES).delete()
