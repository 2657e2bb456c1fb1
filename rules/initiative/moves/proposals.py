"""A player proposes harm, and the GM has the last word (I6)."""

from collections.abc import Iterator

from msgspec import structs

from rules.api import (
    GM,
    PUBLIC,
    Choice,
    ChoiceField,
    ChoicesField,
    Field,
    Prompt,
    Refusal,
    Saying,
    Text,
    Values,
    amounts,
    choices_of,
    harm,
    quick_harm,
)
from rules.initiative.flow import order
from rules.initiative.health import has_fallen, has_health
from rules.initiative.state import Draft, Fight, Figure, Proposal

MAX_OPEN = 3
"""For each figure."""

PROPOSES = Saying("initiative.proposes", "{figure} proposes {amount} damage to {targets}.", "I6")
PROPOSES_HEALING = Saying(
    "initiative.proposes_healing", "{figure} proposes to heal {targets} by {amount}.", "I6"
)
DECLINED = Saying("initiative.declined", "The GM declines what {figure} has proposed.", "I6")

_VERDICTS = [
    Choice(value, label, deed=label)
    for value, label in [
        ("accept", Text("Apply")),
        ("halve", Text("Half")),
        ("decline", Text("Decline")),
    ]
]


def optional(fight: Fight) -> Iterator[Prompt]:
    """One for each player, in the name of the figure whose turn it is, or else their first."""
    active = fight.named(fight.state.round.active)
    seats = set()
    for figure in (*active, *order.in_order(fight)):
        is_the_gms = figure.mover == GM or figure.seat_gone
        if is_the_gms or figure.mover in seats or has_fallen(figure):
            continue
        seats.add(figure.mover)
        yield propose(fight, figure)


def required(fight: Fight) -> Iterator[Prompt]:
    for proposal in fight.state.proposals:
        yield _verdict(fight, proposal)


def forget_obsolete(fight: Fight) -> None:
    still_open = []
    for proposal in fight.state.proposals:
        targets = [one for one in proposal.targets if one in fight.figures]
        if targets and proposal.by in fight.figures:
            still_open.append(structs.replace(proposal, targets=targets))
    fight.state.proposals = still_open


def _checked_amount(values: Values, default: str) -> str:
    amount = values.text("amount") if values.typed("amount") else default
    if not amount or amounts.size(amount).maximum <= 0:
        raise Refusal(Text("Type an amount, such as 7, -2d6 or +5."), field="amount")
    return amount


def propose(fight: Fight, figure: Figure, rolled: str = "", unseen: int = 0) -> Prompt:
    """It starts with the amount that has been `rolled`, if any. Secret effects add `unseen`."""
    lands_at_once = fight.options.is_fifth and not fight.options.proposes_harm

    def targets() -> list[Choice]:
        in_sight = [one for one in fight.seen_by(PUBLIC) if has_health(one)]
        foes = [one for one in in_sight if one.side != figure.side and not has_fallen(one)]
        allies = choices_of(one for one in in_sight if one.side == figure.side)
        for ally in allies:
            ally.group = Text("Your side")
        return [*choices_of(foes), *allies]

    def fields() -> list[Field]:
        amount = quick_harm.amount_to_deal(rolled)
        amount.help = amount.help or Text("7 or 2d6 harms, and +5 heals.")
        return [ChoicesField("figures", Text("To whom"), (), targets), amount]

    def resolve(draft: Draft, values: Values) -> None:
        picked = values.picks("figures")
        if not picked:
            raise Refusal(Text("Pick at least one figure."), field="figures")
        amount = _checked_amount(values, rolled)
        if sum(proposal.by == figure.id for proposal in fight.state.proposals) >= MAX_OPEN:
            raise Refusal(Text("Wait until the GM has answered what you have proposed."))
        roll = draft.roll_for(amounts.size(amount), by=figure.mover)
        size = abs(harm.change_of(amount, roll))
        if lands_at_once:
            change = amounts.direction(amount) * max(0, size + (unseen if amount == rolled else 0))
            for target in fight.named(picked):
                draft.change_health(target, change, harm.working_of(amount, roll), by=figure)
            return
        line = PROPOSES if amounts.direction(amount) < 0 else PROPOSES_HEALING
        told = line(figure=figure, amount=size, targets=fight.named(picked))
        draft.log(told, harm.working_of(amount, roll))
        if amount == rolled:
            size += unseen
        if size > 0:
            fight.state.proposals.append(
                Proposal(draft.new_id(), figure.id, picked, f"{amount[0]}{size}")
            )

    return Prompt(
        "propose_harm",
        figure.mover,
        Text("Harm or heal"),
        resolve,
        fields,
        figure=figure.id,
        submit=Text("Apply") if lands_at_once else Text("Propose it to the GM"),
        # Where actions deal their own damage, this is the rare way.
        place="tool" if fight.options.is_fifth else "question",
        rule="I6",
    )


def _verdict(fight: Fight, proposal: Proposal) -> Prompt:
    by, targets = fight.figures[proposal.by], fight.named(proposal.targets)

    def fields() -> list[Field]:
        verdict = ChoiceField("answer", Text("What now?"), "accept", lambda: _VERDICTS)
        verdict.style = "buttons"
        asked: list[Field] = [quick_harm.amount_to_deal(proposal.amount)]
        if len(targets) > 1:
            for name, label in [("halved", Text("Half for")), ("spared", Text("Nothing for"))]:
                asked.append(ChoicesField(name, label, (), lambda: choices_of(targets)))
        return [*asked, verdict]

    def is_among(values: Values, name: str, target: Figure) -> bool:
        return name in values and target.id in values.picks(name)

    def resolve(draft: Draft, values: Values) -> None:
        if values.text("answer") == "decline":
            draft.log(DECLINED(figure=by))
        else:
            amount = _checked_amount(values, proposal.amount)
            change = harm.change_of(amount, draft.roll_for(amounts.size(amount), by=GM))
            for target in targets:
                halved = values.text("answer") == "halve" or is_among(values, "halved", target)
                if not is_among(values, "spared", target):
                    draft.change_health(target, change, by=by, halved=halved)
        fight.state.proposals.remove(proposal)

    title = Text("{figure} harms {targets}", figure=by, targets=targets)
    if amounts.direction(proposal.amount) > 0:
        title = Text("{figure} heals {targets}", figure=by, targets=targets)
    return Prompt("proposed_harm", GM, title, resolve, fields, about=proposal.id, rule="I6")
