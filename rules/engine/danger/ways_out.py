"""What the GM can do for a party that is losing, within the rules."""

from collections.abc import Iterator, Sequence

from msgspec import to_builtins

from rules.basics import names
from rules.basics.figures import AnyFigure, Blueprint
from rules.basics.text import Refusal, Text
from rules.engine.contract import AnyRuleSet
from rules.engine.danger import forecast
from rules.engine.draft import AnyDraft
from rules.engine.extras import WayOut
from rules.engine.fight import AnyFight, Reserve
from rules.engine.mechanics import roster
from rules.engine.tools import allies, arrivals

GONE = Text("That way out is gone.")


def offered(rules: AnyRuleSet, fight: AnyFight) -> Iterator[WayOut]:
    heroes = [figure for figure in fight.figures.values() if figure.player]
    if fight.phase != "running" or not heroes:
        return
    own_side = forecast.party_side(fight)
    foes = [one for one in fight.figures.values() if one.side != own_side and not one.player]
    yield from rules.ways_out(fight, [foe for foe in foes if rules.gets_turns(fight, foe)])
    if coming := fight.challengers(own_side):
        yield _reserves_stay_away(coming)
    if friends := [one for one in fight.reserves if one.blueprint.side == own_side]:
        yield _friends_arrive(rules, friends)
    elif roster.room(fight):
        yield _ally_arrives(rules, fight, heroes)


def take(rules: AnyRuleSet, draft: AnyDraft, key: str) -> None:
    for way_out in offered(rules, draft.fight):
        if way_out.key == key:
            way_out.take(draft)
            return
    raise Refusal(GONE)


def _reserves_stay_away(reserves: Sequence[Reserve]) -> WayOut:
    def call_off(draft: AnyDraft) -> None:
        for reserve in reserves:
            arrivals.drop(draft, reserve)

    named = [arrivals.named(reserve) for reserve in reserves]
    return WayOut("reserves", Text("Reserves stay away: {reserves}", reserves=named), call_off)


def _friends_arrive(rules: AnyRuleSet, reserves: Sequence[Reserve]) -> WayOut:
    def bring(draft: AnyDraft) -> None:
        for reserve in reserves:
            arrivals.bring(rules, draft, reserve)

    named = [arrivals.named(reserve) for reserve in reserves]
    return WayOut("friends", Text("Help arrives now: {reserves}", reserves=named), bring)


def _ally_arrives(rules: AnyRuleSet, fight: AnyFight, heroes: Sequence[AnyFigure]) -> WayOut:
    """It has a hero's values, so that it suits whatever numbers the group plays with."""
    model = max(heroes, key=lambda hero: rules.health_meter(fight, hero).maximum)
    beside = next((hero for hero in heroes if rules.gets_turns(fight, hero)), model)

    def bring(draft: AnyDraft) -> None:
        name = draft.name.source("name", Text("Ally"))
        shared = names.only(model.app_names, ["side", *rules.sheet_editables])
        sheet, app_names = to_builtins(model.sheet), names.joined(shared, name)
        ally = Blueprint(name=name.stored, side=model.side, sheet=sheet, app_names=app_names)
        entry = {field.name: field.default for field in rules.entry_fields(fight, beside)}
        roster.add(rules, draft, ally, entry, line=allies.SUMMONED)

    return WayOut(
        "ally", Text("An ally arrives, with the values of: {figure}", figure=model), bring
    )
