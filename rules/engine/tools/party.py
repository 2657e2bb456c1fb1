"""How the party and a fight relate. A hero has one truth, and that is the party's.

A snapshot holds heroes as they were. `catch_up` makes them what they are now, and `carried_over`
says what a step has made of one. Side, hiding and conditions belong to the fight alone.
"""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

import msgspec
from msgspec import structs

from rules.basics import names
from rules.basics.figures import AnyFigure, Blueprint, Description
from rules.basics.names import Sources
from rules.basics.text import Saying
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import AnyDraft
from rules.engine.events import Event, Phrase
from rules.engine.fight import AnyFight, Reserve
from rules.engine.mechanics import roster
from rules.engine.mechanics.abilities import form as ability_form
from rules.engine.mechanics.health import refit_harm
from rules.engine.tools import figure_tools

LEFT_PARTY = Saying("figure.left_party", "{figure} is no longer in the party.")
BEFORE_EDIT = Saying("party.before_edit", "What follows was played before that edit.")
HEALTH_SINCE = Saying("figure.from_party.health", "{old} → {new}")

_IDENTITY = (
    "name",
    "seat",
    "shown_name",
    "notes",
    "disclosure",
    "token_face",
    "is_boss",
    "portrait_id",
)


class Party(NamedTuple):
    """`members` go by their origin, oldest first. `former` are the origins of deleted ones."""

    members: Mapping[str, Blueprint]
    former: Collection[str] = ()

    def namesake(self, hero: Description) -> Blueprint | None:
        for member in self.members.values():
            if member.is_namesake(hero):
                return member
        return None

    def is_stranger(self, figure: AnyFigure) -> bool:
        """Whether this is a hero who was written for its fight, and has never been a member."""
        known = figure.origin in self.members or figure.origin in self.former
        return figure.player and figure.origin == figure.id and not known

    def would_recruit(self, figure: AnyFigure) -> bool:
        return self.is_stranger(figure) and not self.namesake(figure)


def is_catch_up(events: Iterable[Event]) -> bool:
    """Whether these are the events of `catch_up`, which is nobody's step and is never undone."""
    kinds = (roster.FROM_PARTY.kind, LEFT_PARTY.kind, BEFORE_EDIT.kind)
    return any(event.line.kind in kinds for event in events)


def is_edit(events: Iterable[Event]) -> bool:
    """Whether these are the events of a step that saved a figure's form, or an ability's."""
    kinds = (figure_tools.EDITED.kind, roster.ABILITIES_EDITED.kind)
    return any(event.line.kind in kinds for event in events)


def played_before_edit(fight: AnyFight) -> Event:
    """Marks a return to a snapshot whose heroes have been edited since."""
    return Event(Phrase(BEFORE_EDIT.kind, {}), fight.clock, "gm")


def is_behind(rules: AnyRuleSet, fight: AnyFight, party: Party, *, with_party: bool) -> bool:
    """Whether `catch_up` has anything to do. It is much quicker than trying it on a copy."""
    if fight.phase == "setup":
        if _deleted(fight, party, with_party) or _deleted_reserves(fight, party):
            return True
        if with_party and absent(fight, party):
            return True
    if with_party and written_anew(fight, party):
        return True
    return any(_news(rules, fight, figure, party) for figure in everyone(rules, fight))


def catch_up(rules: AnyRuleSet, draft: AnyDraft, party: Party, *, with_party: bool) -> None:
    """`with_party`: members who are missing join a fight that has not begun."""
    fight = draft.fight
    if fight.phase == "setup":
        for figure in _deleted(fight, party, with_party):
            roster.remove(rules, draft, figure, LEFT_PARTY(figure=figure))
            # Nobody has sent it away, so it arrives again if it ever rejoins the party.
            fight.sent_away = [origin for origin in fight.sent_away if origin != figure.origin]
        for reserve in _deleted_reserves(fight, party):
            draft.log(LEFT_PARTY(figure=reserve.blueprint.name_label))
            fight.reserves.remove(reserve)
        if with_party:
            for member in absent(fight, party):
                _arrive(rules, draft, member, party)
    if with_party:
        for figure_id, member in written_anew(fight, party).items():
            fight.figures[figure_id].origin = member.origin
            draft.log(roster.FROM_PARTY(figure=member.name_label), gm_only=True)
    for figure in fight.figures.values():
        news = _news(rules, fight, figure, party)
        if news:
            _bring_up_to_date(rules, draft, figure, news)
    for reserve in fight.reserves:
        figure = roster.waiting_figure(rules, reserve)
        news = _news(rules, fight, figure, party)
        if news:
            reserve.blueprint = roster.blueprint_of(structs.replace(figure, **news))
            draft.log(roster.FROM_PARTY(figure=figure), gm_only=True)


def take_edit(rules: AnyRuleSet, draft: AnyDraft, figure: AnyFigure, member: Blueprint) -> None:
    """Make a figure what its member has been edited to, as its own form would have."""
    news = _news(rules, draft.fight, figure, Party({figure.origin: member}))
    if news:
        edited = roster.blueprint_of(structs.replace(figure, **news))
        figure_tools.revise(rules, draft, figure, edited)


def written_anew(fight: AnyFight, party: Party) -> dict[str, Blueprint]:
    """The guests of a running fight who have since been written into the party, by figure id."""
    if fight.phase != "running":
        return {}
    guests = [one for one in fight.figures.values() if one.player]
    guests = [guest for guest in guests if guest.origin not in party.members]
    if not guests:
        return {}
    found: dict[str, Blueprint] = {}
    for member in absent(fight, party):
        for guest in guests:
            if guest.id not in found and guest.is_namesake(member):
                found[guest.id] = member
                break
    return found


def everyone(rules: AnyRuleSet, fight: AnyFight) -> list[AnyFigure]:
    """The figures that could be members: all on the board, and those with an origin off it."""
    waiting = [one for one in fight.reserves if one.blueprint.origin]
    return [*fight.figures.values(), *(roster.waiting_figure(rules, one) for one in waiting)]


def absent(fight: AnyFight, party: Party) -> list[Blueprint]:
    """The members who are not in the fight, and have not been removed from it."""
    accounted_for = {one.origin for one in fight.figures_and_reserves()} | set(fight.sent_away)
    missing = [member for origin, member in party.members.items() if origin not in accounted_for]
    return missing[: roster.room(fight)]


def changed_heroes(
    rules: AnyRuleSet, fight: AnyFight, party: Party, *, with_party: bool = False
) -> list[tuple[AnyFigure, Blueprint]]:
    """The figures of a fight that has begun whose sheet or health is now another, with members."""
    if fight.phase == "setup":
        return []
    anew = written_anew(fight, party) if with_party else {}
    changed = []
    for figure in fight.figures.values():
        member = party.members.get(figure.origin) or anew.get(figure.id)
        if member and roster.sheet_and_health(rules, member) != (figure.sheet, figure.health):
            changed.append((figure, member))
    return changed


def as_member(figure: AnyFigure) -> Blueprint:
    return structs.replace(roster.blueprint_of(figure), hidden=False)


def with_recruits(party: Party, fight: AnyFight) -> Party:
    """The party once the fight has begun, and the heroes who were written for it have joined."""
    members = dict(party.members)
    for figure in fight.figures.values():
        if party.would_recruit(figure):
            members[figure.origin] = as_member(figure)
    return party._replace(members=members)


def changed_members(
    rules: AnyRuleSet, party: Party, before: AnyFight, after: AnyFight
) -> dict[str, Blueprint]:
    """Those whom the way from one snapshot to the other has changed, by their origins."""
    # By origin, since one step can bring a hero in from the reserves and harm it too.
    as_before = {figure.origin: figure for figure in everyone(rules, before)}
    changed = {}
    for figure in everyone(rules, after):
        member = party.members.get(figure.origin)
        earlier = as_before.get(figure.origin)
        if member is None or earlier is None or figure == earlier:
            continue
        now = carried_over(rules, member, earlier, figure)
        if now != member:
            changed[figure.origin] = now
    return changed


def carried_over(
    rules: AnyRuleSet, member: Blueprint, before: AnyFigure, after: AnyFigure
) -> Blueprint:
    """The member once its figure has gone from `before` to `after`.

    Undo and redo may start from a figure that is out of date. Whatever has changed elsewhere
    since then stays as it is, so taking back an old wound cannot heal a newer one.
    """
    old_sheet, health = roster.sheet_and_health(rules, member)
    edits = _edits(old_sheet, before.sheet, after.sheet, old_sheet.__struct_fields__)
    sheet = structs.replace(old_sheet, **edits)

    expected, _ = refit_harm(rules, before.health, before.excess_harm, before.sheet, old_sheet)
    if health == expected:
        health, excess = refit_harm(rules, after.health, after.excess_harm, after.sheet, sheet)
    else:
        health, excess = refit_harm(rules, health, member.excess_harm, old_sheet, sheet)

    changes = {"sheet": msgspec.to_builtins(sheet), "health": msgspec.to_builtins(health)}
    changes["abilities"] = ability_form.merged(member.abilities, before.abilities, after.abilities)
    if before.player == after.player == member.player:
        changes |= _edits(member, before, after, _IDENTITY)
        # A member keeps the id of a seat that has been removed, which a later fight does not know.
        if before.seat is None and after.seat is not None:
            changes["seat"] = after.seat
    changes["app_names"] = _app_names_after(rules, member, before, after)
    return structs.replace(member, excess_harm=excess, **changes)


def as_written(rules: AnyRuleSet, member: Blueprint, written: Blueprint) -> Blueprint:
    """The member with the values that it had at another time. Its harm, seat and portrait stay."""
    old_sheet, health = roster.sheet_and_health(rules, member)
    sheet, _ = roster.sheet_and_health(rules, written)
    health, excess = refit_harm(rules, health, member.excess_harm, old_sheet, sheet)
    kept = {name: getattr(member, name) for name in ("seat", "portrait_id", "player", "side")}
    return structs.replace(written, health=msgspec.to_builtins(health), excess_harm=excess, **kept)


def _shared_texts(rules: AnyRuleSet, figure: AnyFigure, member: Blueprint) -> list[str]:
    """The attributes whose `app_names` a figure has in common with its member."""
    body = [*rules.sheet_type.__struct_fields__, *rules.health_type.__struct_fields__]
    return [*body, "name"] if figure.player == member.player else body


def _app_names_after(
    rules: AnyRuleSet, member: Blueprint, before: AnyFigure, after: AnyFigure
) -> Sources:
    if before.app_names == after.app_names:
        return member.app_names
    up_to_date = []
    for attribute in _shared_texts(rules, after, member):
        if names.only(member.app_names, [attribute]) == names.only(before.app_names, [attribute]):
            up_to_date.append(attribute)
    return names.copied(member.app_names, after.app_names, up_to_date)


def _edits(present: object, before: object, after: object, names: Iterable[str]) -> dict[str, Any]:
    """The new values of those attributes that are still what they were before."""
    edits = {}
    for name in names:
        if getattr(present, name) == getattr(before, name):
            edits[name] = getattr(after, name)
    return edits


def _news(rules: AnyRuleSet, fight: AnyFight, figure: AnyFigure, party: Party) -> dict[str, Any]:
    """The attributes that a figure takes from its member. Empty if it has them all."""
    member = party.members.get(figure.origin)
    if member is None:
        return {}
    sheet, health = roster.sheet_and_health(rules, member)
    news = {"sheet": sheet, "health": health, "excess_harm": member.excess_harm}
    news["abilities"] = member.abilities
    if figure.app_names != member.app_names:
        shared = _shared_texts(rules, figure, member)
        news["app_names"] = names.copied(figure.app_names, member.app_names, shared)
    # A hero whom the GM has turned into a foe for this fight shares only its body.
    if figure.player == member.player:
        news |= {name: getattr(member, name) for name in _IDENTITY}
        news["seat"] = fight.known_seat(member.seat)
    if all(getattr(figure, name) == value for name, value in news.items()):
        return {}
    return news


def _bring_up_to_date(
    rules: AnyRuleSet, draft: AnyDraft, figure: AnyFigure, news: dict[str, Any]
) -> None:
    """The GM is told of what matters at once: other health, and what a player has written."""
    old = rules.health_meter(draft.fight, figure).value
    old_abilities = roster.with_all_uses(figure.abilities)
    roster.change(rules, draft, figure, **news)
    new = rules.health_meter(draft.fight, figure).value
    working = HEALTH_SINCE(old=old, new=new) if old != new else None
    draft.log(roster.FROM_PARTY(figure=figure), working, gm_only=True)
    if roster.with_all_uses(figure.abilities) != old_abilities:
        draft.log(roster.ABILITIES_EDITED(figure=figure), gm_only=True)


def _deleted(fight: AnyFight, party: Party, with_party: bool) -> list[AnyFigure]:
    deleted = []
    for figure in fight.figures.values():
        # `former` does not reach back for ever, but only the party gives a hero another origin.
        came_with_party = with_party and figure.player and figure.origin != figure.id
        was_member = came_with_party or figure.origin in party.former
        if was_member and figure.origin not in party.members:
            deleted.append(figure)
    return deleted


def _deleted_reserves(fight: AnyFight, party: Party) -> list[Reserve]:
    return [reserve for reserve in fight.reserves if reserve.blueprint.origin in party.former]


def _arrive(rules: AnyRuleSet, draft: AnyDraft, member: Blueprint, party: Party) -> None:
    """A hero who was written for this fight before it joined the party is not added twice."""
    fight = draft.fight
    draft.log(roster.FROM_PARTY(figure=member.name_label))
    for figure in fight.figures.values():
        if party.is_stranger(figure) and figure.is_namesake(member):
            figure.origin = member.origin
            return
    for reserve in fight.reserves:
        waiting = reserve.blueprint
        is_stranger = waiting.player and waiting.count == 1 and waiting.origin in ("", reserve.id)
        is_member = waiting.origin in party.members
        if is_stranger and not is_member and party.namesake(waiting) is member:
            reserve.blueprint = structs.replace(waiting, origin=member.origin)
            return
    side = next((one.side for one in fight.figures_and_reserves() if one.player), member.side)
    roster.add(rules, draft, structs.replace(member, side=side))
