"""The creatures of Open5e's API, in its versions 1 and 2."""

from dataclasses import replace

from combat.files.rosters.monsters import monster, wording
from combat.files.rosters.monsters.monster import ABILITIES, Entry, Monster
from combat.files.rosters.monsters.records import Record

_V2_SECTIONS = {
    "BONUS_ACTION": monster.BONUS_ACTIONS,
    "REACTION": monster.REACTIONS,
    "LEGENDARY_ACTION": monster.LEGENDARY,
    "LAIR_ACTION": monster.LAIR,
}


def is_v1(record: Record) -> bool:
    has_own_keys = "armor_desc" in record.stored or bool(record.parts("special_abilities"))
    return has_own_keys and record.has("hit_points")


def is_v2(record: Record) -> bool:
    has_typed_actions = any(action.has("action_type") for action in record.parts("actions"))
    has_own_keys = record.has("resistances_and_immunities", "saving_throws_all", "speed_all")
    return record.has("hit_points") and (has_typed_actions or has_own_keys)


def read_v1(record: Record) -> Monster:
    saves = {short: record.text(f"{long}_save") for short, long in ABILITIES.items()}
    return replace(
        monster.from_usual_keys(record),
        armour_class=record.number("armor_class"),
        armour=record.text("armor_desc"),
        hit_points=record.number("hit_points"),
        hit_dice=record.text("hit_dice"),
        speed=record.text("speed") or _speed(record),
        scores=monster.scores(record, "{long}"),
        saves=wording.saves(saves),
        skills=wording.bonuses(record.texts("skills")),
        senses=record.text("senses"),
        challenge=record.text("challenge_rating"),
        entries=[
            Entry(monster.LEGENDARY, "", record.text("legendary_desc")),
            *monster.entries(record, monster.USUAL_SECTIONS),
        ],
    )


def read_v2(record: Record) -> Monster:
    guards = record.part("resistances_and_immunities")
    ranges = {sense: record.text(f"{sense}_range") for sense in wording.SENSES}
    # The API lists actions by their names.
    actions = sorted(record.parts("actions"), key=lambda one: one.number("order_in_statblock") or 0)
    return replace(
        monster.from_usual_keys(record),
        armour_class=record.number("armor_class"),
        armour=record.text("armor_detail"),
        hit_points=record.number("hit_points"),
        hit_dice=record.text("hit_dice"),
        initiative=record.number("initiative_bonus"),
        speed=_speed(record),
        scores=monster.scores(record, "ability_scores.{long}"),
        saves=wording.saves(_stated(record.texts("saving_throws"))),
        skills=wording.bonuses(_stated(record.texts("skill_bonuses"))),
        vulnerabilities=_guard(guards, "damage_vulnerabilities"),
        resistances=_guard(guards, "damage_resistances"),
        immunities=_guard(guards, "damage_immunities"),
        condition_immunities=_guard(guards, "condition_immunities"),
        senses=wording.senses(wording.distances(ranges), record.text("passive_perception")),
        languages=record.text("languages.as_string"),
        challenge=record.text("challenge_rating", "challenge_rating_text"),
        xp=record.text("experience_points"),
        entries=[*monster.entries(record, {"traits": monster.TRAITS}), *map(_action, actions)],
    )


def _speed(record: Record) -> str:
    return wording.speed(record.texts("speed"), hovers=record.is_set("speed.hover"))


def _stated(bonuses: dict[str, str]) -> dict[str, str]:
    """Some creatures have 0 for every save and every skill, which stands for none."""
    is_filler = len(bonuses) >= len(ABILITIES) and set(bonuses.values()) == {"0"}
    return {} if is_filler else bonuses


def _guard(guards: Record, key: str) -> str:
    """Only the text for display has provisos, such as "from nonmagical attacks"."""
    return guards.text(f"{key}_display", key)


def _action(action: Record) -> Entry:
    """Its `attacks` are left out, since their numbers and types often contradict its text."""
    section = _V2_SECTIONS.get(action.text("action_type"), monster.ACTIONS)
    limit = _limit(action.text("usage_limits.type"), action.text("usage_limits.param"))
    if section == monster.LEGENDARY:
        limit = wording.cost(action.number("legendary_action_cost")) or limit
    name = action.text("name")
    if form := action.text("limited_to_form"):
        name += f" ({form})"
    return Entry(section, name, action.text("desc"), limit)


def _limit(kind: str, number: str) -> str:
    if kind == "PER_DAY" and number:
        return f"{number}/Day"
    if kind in ("RECHARGE_ON_ROLL", "RECHARGE") and number:
        return wording.recharge(number)
    return wording.AFTER_SHORT_REST if kind in ("RECHARGE_AFTER_REST", "RECHARGE") else ""
