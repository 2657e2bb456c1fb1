"""What a fighter keeps until he changes it: the split of his attack, and standing fast (M30)."""

from msgspec import structs

from rules.api import Field, FlagField, NumberField, Prompt, Saying, Text, Values
from rules.melee.sheet import FORCE_SHARE
from rules.melee.state import Fighter, Melee, MeleeDraft

SPLITS = Saying("melee.stance.split", "{figure} now puts {share} into force.", "M2")
STANDS_FAST = Saying("melee.stance.stands_fast", "{figure} stands fast.", "M30")
GIVES_GROUND = Saying("melee.stance.gives_ground", "{figure} gives ground again.", "M30")


def describe_split(fighter: Fighter) -> Text:
    """Say how the fighter splits his attack base between attack and force (M9)."""
    sheet = fighter.sheet
    return Text("Attack {attack}, force {force}", attack=sheet.precision, force=sheet.force)


def stance_prompt(fight: Melee, fighter: Fighter) -> Prompt:
    """Let a fighter change his force share, and whether he stands fast."""
    sheet = fighter.sheet
    standing_fast_ids = fight.state.standing_fast

    def fields() -> list[Field]:
        split = Text(
            "From 0 to {most}: more hits harder, but is easier to parry. Now: {split}",
            most=sheet.attack,
            split=describe_split(fighter),
        )
        stands_fast = fighter.id in standing_fast_ids
        price = Text("Parries at −{penalty}", penalty=fight.options.standing_fast_penalty)
        return [
            NumberField("force_share", FORCE_SHARE, sheet.share, 0, sheet.attack, help=split),
            FlagField("standing_fast", Text("Stand fast"), stands_fast, help=price),
        ]

    def resolve(draft: MeleeDraft, values: Values) -> None:
        share = values.number("force_share")
        if share != sheet.share:
            fighter.sheet = structs.replace(sheet, force_share=share)
            draft.log(SPLITS(figure=fighter, share=share), gm_only=not fighter.with_players)
        if values.flag("standing_fast") != (fighter.id in standing_fast_ids):
            _switch_standing_fast(draft, fighter)

    return Prompt(
        "stance",
        fighter.mover,
        Text("Stance of {figure}", figure=fighter),
        resolve,
        fields,
        figure=fighter.id,
        place="panel",
        short_title=Text("Stance"),
        submit=Text("Save"),
    )


def stand_fast_prompt(fight: Melee, defender: Fighter) -> Prompt:
    """The same switch as in his stance, as one tap below a defender's question."""
    stands_fast = defender.id in fight.state.standing_fast
    penalty = fight.options.standing_fast_penalty
    return Prompt(
        "give_ground" if stands_fast else "stand_fast",
        defender.mover,
        Text("Give ground") if stands_fast else Text("Stand fast (−{penalty})", penalty=penalty),
        lambda draft, values: _switch_standing_fast(draft, defender),
        figure=defender.id,
        rule="M30",
        place="question",
    )


def _switch_standing_fast(draft: MeleeDraft, fighter: Fighter) -> None:
    standing_fast_ids = draft.fight.state.standing_fast
    if fighter.id in standing_fast_ids:
        standing_fast_ids.remove(fighter.id)
        draft.log(GIVES_GROUND(figure=fighter))
    else:
        standing_fast_ids.append(fighter.id)
        draft.log(STANDS_FAST(figure=fighter))
