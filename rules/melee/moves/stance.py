"""What a fighter keeps until he changes it: the split of his attack, and standing fast (M30)."""

from msgspec import structs

from rules.engine.fields import Field, FlagField, NumberField
from rules.engine.prompts import Prompt
from rules.engine.values import Values
from rules.melee.mechanics.fighters import discard
from rules.melee.sheet import FORCE_SHARE
from rules.melee.state import Fighter, Melee, MeleeDraft
from rules.text import Saying, Text

SPLITS = Saying("melee.stance.split", "{figure} now puts {share} into force.", "M2")
STANDS_FAST = Saying("melee.stance.stands_fast", "{figure} stands fast.", "M30")
GIVES_GROUND = Saying("melee.stance.gives_ground", "{figure} gives ground again.", "M30")


def describe_split(fighter: Fighter) -> Text:
    sheet = fighter.sheet
    return Text("Attack {attack}, force {force}", attack=sheet.precision, force=sheet.force)


def stance_prompt(fight: Melee, fighter: Fighter) -> Prompt:
    sheet, standing = fighter.sheet, fight.state.standing_fast

    def fields() -> list[Field]:
        now = describe_split(fighter)
        price = Text("Parries at −{penalty}", penalty=fight.options.standing_fast_penalty)
        return [
            NumberField("force_share", FORCE_SHARE, sheet.share, 0, sheet.attack, help=now),
            FlagField("standing_fast", Text("Stand fast"), fighter.id in standing, help=price),
        ]

    def resolve(draft: MeleeDraft, values: Values) -> None:
        share = values.number("force_share")
        if share != sheet.share:
            fighter.sheet = structs.replace(sheet, force_share=share)
            draft.log(SPLITS(figure=fighter, share=share), gm_only=not fighter.with_players)
        if values.flag("standing_fast") == (fighter.id in standing):
            return
        if values.flag("standing_fast"):
            standing.append(fighter.id)
            draft.log(STANDS_FAST(figure=fighter))
        else:
            discard(standing, fighter.id)
            draft.log(GIVES_GROUND(figure=fighter))

    return Prompt(
        "stance",
        fighter.mover,
        Text("Stance of {figure}", figure=fighter),
        resolve,
        fields,
        figure=fighter.id,
        place="panel",
        submit=Text("Save"),
    )
