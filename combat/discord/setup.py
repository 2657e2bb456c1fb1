"""What the GM and the players set: the webhook, its language, whom to ping, and recaps."""

import msgspec

from combat import limits, rates
from combat.auth.actors import SCREEN, Actor
from combat.discord.addresses import checked_address, checked_user_id
from combat.discord.delivery import Progress
from combat.discord.news import present_bookmark
from combat.discord.wording import Wording
from combat.errors import Changed, no_such_thing
from combat.models import Encounter, Seat, Table, Webhook
from combat.rendering import recaps
from combat.selectors.course import Course
from combat.selectors.recaps import Chances
from combat.services import writing
from combat.site.languages import LANGUAGES
from rules.basics.figures import GM
from rules.basics.text import Refusal, Text


def connect(actor: Actor, pasted: str, language: str) -> None:
    """The channel gets a hello, and what happens from now on."""
    address = checked_address(pasted)
    with writing.as_gm(actor) as write:
        language = _checked_language(language or actor.language)
        rates.DISCORD_TESTS.spend(actor.code)
        # A new row, so that an answer for the old address finds nothing to change.
        Webhook.objects.filter(table=actor.table_id).delete()
        Webhook.objects.create(
            table_id=actor.table_id,
            address=address.url,
            language=language,
            progress=msgspec.to_builtins(Progress(present_bookmark(write.before))),
        )
        write.table_fields["discord"] = Table.Discord.UNTRIED


def disconnect(actor: Actor) -> None:
    with writing.as_gm(actor) as write:
        Webhook.objects.filter(table=actor.table_id).delete()
        write.table_fields["discord"] = ""


def say_hello(actor: Actor) -> None:
    with writing.as_gm(actor):
        rates.DISCORD_TESTS.spend(actor.code)
        _change_webhook(actor, wants_hello=True)


def post_recap(actor: Actor, row: Encounter, course: Course, chances: Chances | None) -> None:
    """As the players may read it, in the channel's language."""
    webhook = Webhook.objects.filter(table=actor.table_id).first()
    language = webhook.language if webhook else actor.language
    told = recaps.for_everyone(row, course, chances, language)
    posts = Wording(language).recap(told, recaps.heights(course, chances))
    with writing.as_gm(actor):
        rates.DISCORD_TESTS.spend(actor.code)
        waiting = Webhook.objects.filter(table=actor.table_id).values_list("recaps", flat=True)
        contents = [*(waiting.first() or []), *(post.content for post in posts)]
        _change_webhook(actor, recaps=contents[-limits.MAX_DISCORD_OUTBOX :])


def set_language(actor: Actor, language: str) -> None:
    with writing.as_gm(actor):
        _change_webhook(actor, language=_checked_language(language))


def set_user_id(actor: Actor, seat: str, typed: str) -> None:
    """An empty id ends the pings."""
    if seat != actor.seat:
        actor.require_gm()
    user_id = checked_user_id(typed)
    with writing.as_seat(actor):
        players = Seat.objects.filter(table=actor.table_id).exclude(ident__in=(GM, SCREEN))
        if not players.filter(ident=seat).update(discord_id=user_id):
            raise no_such_thing()


def _change_webhook(actor: Actor, **fields: object) -> None:
    if not Webhook.objects.filter(table=actor.table_id).exclude(address="").update(**fields):
        raise Changed(Text("No channel is connected. Paste a webhook's address first."))


def _checked_language(language: str) -> str:
    if language not in LANGUAGES:
        raise Refusal(Text("Pick one of the languages."), field="language")
    return language
