"""Playing an ability out: the user's check, the targets' checks, and the GM's verdict."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from rules.basics import amounts
from rules.basics.abilities import Ability, Declaration, PendingAbility
from rules.basics.figures import GM, AnyFigure
from rules.basics.text import Saying, Text
from rules.dice import Formula, Roll
from rules.engine.draft import AnyDraft
from rules.engine.fields import Field, TextField
from rules.engine.fight import AnyFight
from rules.engine.mechanics import harm
from rules.engine.mechanics.abilities import checking, outcome, verdicts
from rules.engine.mechanics.abilities.offer import RULE, Offer
from rules.engine.mechanics.abilities.reach import Reach
from rules.engine.prompts import Prompt
from rules.engine.values import Values

MAX_REMARK = 200

USES = Saying("ability.used", "{figure} uses {ability}.", RULE)
USES_ON = Saying("ability.used_on", "{figure} uses {ability} on {targets}.", RULE)
WORKS = Saying("ability.works", "{ability} works for {figure}.", RULE)
FAILS = Saying("ability.fails", "{ability} fails for {figure}.", RULE)
RESISTS = Saying("ability.resisted", "{figure} withstands {ability}.", RULE)
SUCCUMBS = Saying("ability.not_resisted", "{figure} does not withstand {ability}.", RULE)
VERDICT = Saying("ability.verdict", "{ability}: {remark}", RULE)


def use_ability(reach: Reach, draft: AnyDraft, figure: AnyFigure, declaration: Declaration) -> None:
    """The rule set has asked `Offer.objection`, and spends the figure's action itself."""
    fight = draft.fight
    offer = Offer(reach, fight, figure)
    ability = offer.ability(declaration)
    assert ability, "an ability that is gone has an objection"
    targets = offer.targets(ability, declaration.aim)
    _count_use(figure, ability)
    if targets == [figure]:
        line = USES(figure=figure, ability=ability.label)
    else:
        draft.reveal(figure)
        line = USES_ON(figure=figure, ability=ability.label, targets=targets)

    works, working_of_check = True, None
    if ability.check == "user":
        demand = checking.to_use(reach, fight, figure, ability)
        roll = _roll(draft, figure, demand.check.dice, declaration.check)
        works, working_of_check = demand.judge(draft, roll)
    change = 0
    working_of_amount = None
    if works and ability.health:
        roll = _roll(draft, figure, amounts.size(ability.health), declaration.amount)
        change = harm.change_of(ability.health, roll)
        working_of_amount = harm.working_of(ability.health, roll)
    draft.log(line, working_of_amount, uses=[figure])
    if working_of_check:
        saying = WORKS if works else FAILS
        draft.log(saying(figure=figure, ability=ability.label), working_of_check, uses=[figure])
    if not works:
        return

    if ability.is_words_alone or ability.check in ("halves", "avoids"):
        target_ids = [target.id for target in targets]
        pending = PendingAbility(draft.new_id(), figure.id, ability, target_ids, change)
        fight.pending_abilities.append(pending)
    else:
        for target in targets:
            outcome.strike(draft, figure, ability, target, change)


def drop_obsolete(reach: Reach, fight: AnyFight) -> None:
    """Figures can fall or be removed while an ability waits. Only a verdict needs its user."""
    still_pending = []
    for pending in fight.pending_abilities:
        ability = pending.ability
        targets = [fight.figures[one] for one in pending.targets if one in fight.figures]
        if not ability.is_words_alone and not ability.health.startswith("+"):
            targets = [target for target in targets if reach.fights_on(fight, target)]
        pending.targets = [target.id for target in targets]
        if targets and (pending.user in fight.figures or not ability.is_words_alone):
            still_pending.append(pending)
    fight.pending_abilities = still_pending


def required(reach: Reach, fight: AnyFight) -> Iterator[Prompt]:
    for pending in fight.pending_abilities:
        if pending.ability.is_words_alone:
            yield _verdict_prompt(fight, pending)
            continue
        for targets in checking.by_seat(fight.named(pending.targets)):
            yield _check_prompt(reach, fight, pending, targets)


def optional(reach: Reach, fight: AnyFight) -> Iterator[Prompt]:
    """An idle figure may use one ability a round. The GM may let any figure use one for free."""
    for figure in fight.figures.values():
        if not figure.abilities or not reach.fights_on(fight, figure):
            continue
        offer = Offer(reach, fight, figure)
        if offer.has_uses_left():
            is_its_own = reach.is_idle(fight, figure) and figure.ability_used_in < fight.clock
            is_its_own = is_its_own and not figure.is_stopped
            yield _use_prompt(offer, figure.mover if is_its_own else GM, is_its_own=is_its_own)


def _count_use(figure: AnyFigure, ability: Ability) -> None:
    figure.uses[ability.key] = figure.uses.get(ability.key, 0) + 1
    if ability.uses and ability.per == "rest":
        spent = structs.replace(ability, spent=ability.spent + 1)
        figure.abilities = tuple(spent if one == ability else one for one in figure.abilities)


def _roll(draft: AnyDraft, figure: AnyFigure, formula: Formula, typed: Roll | None) -> Roll:
    # The GM may have edited the ability since its dice were typed.
    if typed and typed.formula == formula.notation:
        return typed
    return draft.roll_for(formula, by=figure.mover)


def _check_prompt(
    reach: Reach, fight: AnyFight, pending: PendingAbility, targets: Sequence[AnyFigure]
) -> Prompt:
    ability = pending.ability
    seat = targets[0].mover

    def demands() -> list[checking.Demand]:
        return [checking.to_resist(reach, fight, target, ability) for target in targets]

    def resolve(draft: AnyDraft, values: Values) -> None:
        user = fight.figures.get(pending.user)
        for target in targets:
            pending.targets.remove(target.id)
            demand = checking.to_resist(reach, fight, target, ability)
            resists, working = demand.judge(draft, values.roll(target.id))
            saying = RESISTS if resists else SUCCUMBS
            draft.log(saying(figure=target, ability=ability.label), working, uses=[target])
            if not resists:
                outcome.strike(draft, user, ability, target, pending.change)
            elif ability.check == "halves" and ability.health:
                draft.change_health(target, pending.change, by=user, halved=True)

    return Prompt(
        "ability_check",
        seat,
        Text("A check against {ability}", ability=ability.label),
        resolve,
        lambda: [demand.field() for demand in demands()],
        figure=targets[0].id if seat != GM else "",
        about=pending.id,
        submit=Text("Resist {ability}", ability=ability.label),
        rule=RULE,
        auto=seat == GM and checking.are_all_known(demands()),
        notes=lambda: checking.notes_on(demands()),
        routine=lambda: checking.are_all_known(demands()),
        certain=lambda: all(demand.is_certain() for demand in demands()),
    )


def _verdict_prompt(fight: AnyFight, pending: PendingAbility) -> Prompt:
    name = pending.ability.label

    def fields() -> list[Field]:
        remark = TextField("remark", Text("What happens"), maximum=MAX_REMARK)
        return [remark, *verdicts.verdict_fields(fight, pending.targets)]

    def resolve(draft: AnyDraft, values: Values) -> None:
        ruled = verdicts.read_verdict(values)
        fight.pending_abilities.remove(pending)
        if values.text("remark"):
            is_secret = fight.figures[pending.user].secret
            draft.log(VERDICT(ability=name, remark=values.text("remark")), gm_only=is_secret)
        verdicts.apply_verdict(draft, ruled, values, by=fight.figures[pending.user])

    def notes() -> list[Text]:
        words = pending.ability.words
        return [Text("{text}", text=words)] if words else []

    user, targets = fight.figures[pending.user], fight.named(pending.targets)
    return Prompt(
        "ability_verdict",
        GM,
        Text("{figure} uses {ability} on {targets}.", figure=user, ability=name, targets=targets),
        resolve,
        fields,
        about=pending.id,
        notes=notes,
        submit=verdicts.GIVE_VERDICT,
        rule=RULE,
    )


def _use_prompt(offer: Offer, seat: str, *, is_its_own: bool) -> Prompt:
    figure = offer.figure

    def fields() -> list[Field]:
        return [offer.ability_field(), *offer.fields()]

    def resolve(draft: AnyDraft, values: Values) -> None:
        if not values.text("action"):
            return
        declaration = offer.declared(values.text("action"), values)
        if is_its_own:
            figure.ability_used_in = draft.fight.clock
        use_ability(offer.reach, draft, figure, declaration)

    def notes() -> list[Text]:
        return [] if is_its_own else [Text("This costs the figure no action.")]

    return Prompt(
        "use_ability",
        seat,
        Text("Use an ability of {figure}", figure=figure),
        resolve,
        fields,
        figure=figure.id,
        notes=notes,
        submit=Text("Do it"),
        rule=RULE,
        place="figure",
    )
