"""Random legal play, and what must hold after every step of it in any rule set."""

import json
from collections.abc import Callable
from random import Random
from typing import Any

from rules.basics.figures import GM, Viewer
from rules.basics.text import Refusal
from rules.engine.fields import OptionsField
from rules.engine.storage import formats
from rules.engine.views.prompt_views import prompt_view
from rules.engine.views.voice import Voice
from rules.testing.table import ANNA, BEN, Table


def random_value(field: Any, random: Random) -> object:
    if field.type == "roll":
        faces = [random.randint(1, sides) for sides in field.formula.dice]
        total = field.formula.total(faces) - field.formula.constant
        return random.choice([{"faces": faces}, {"total": max(field.minimum, total)}])
    if field.type == "number":
        near = field.default + random.randint(-3, 3)
        return min(max(random.choice([near, near, 0, near // 2]), field.minimum), field.maximum)
    if field.type == "flag":
        return random.random() < 0.5
    if field.type == "text":
        return random.choice([field.default or "Wolf", *field.suggestions])
    offered = [choice.value for choice in field.offered()]
    if field.type == "choice":
        return random.choice(offered)
    if field.type == "order":
        return random.sample(offered, len(offered))
    most = len(offered) if field.maximum is None else min(field.maximum, len(offered))
    return random.sample(offered, random.randint(min(field.minimum, most), most))


def random_step(table: Table, random: Random, optional: float = 0.3) -> None:
    """Answer some open prompt with offered values. A combination of them may still be refused."""
    prompts = table.required()
    if not prompts or random.random() < optional:
        free = [one for one in table.prompts() if not one.required and one.kind != "end_fight"]
        # By kind first, or the prompts that every figure has would crowd out the rare ones.
        kind = random.choice(sorted({one.kind for one in free}))
        prompts = [one for one in free if one.kind == kind]
    prompt = random.choice(prompts)
    values = {}
    for field in prompt.fields():
        if random.random() < 0.6:
            values[field.name] = random_value(field, random)
    before, saved, rolled = table.fight, formats.dump(table.fight), table.dice_rolled
    try:
        table.send(prompt, values, by=random.choice([GM, prompt.seat]))
    except Refusal:
        assert table.dice_rolled == rolled, f"{prompt.kind} was refused after the server rolled"
        assert values or not prompt.required, f"{prompt.kind} refuses its own defaults"
    assert formats.dump(before) == saved, f"{prompt.kind} changed the fight that it was given"


def check_invariants(table: Table) -> None:
    assert table.outcome
    fight = table.fight
    assert formats.load(table.rules, formats.dump(fight)) == fight, "it loads as another fight"
    assert formats.load_events(formats.dump(table.outcome.events)) == table.outcome.events
    prompts = table.prompts()
    keys = [prompt.key for prompt in prompts]
    assert len(set(keys)) == len(keys), "two prompts share a key"
    assert fight.phase != "running" or table.required(), "the fight is stuck"
    for prompt in table.required():
        for field in prompt.fields():
            if isinstance(field, OptionsField) or field.type == "number":
                field.read(field.default)
    json.dumps(table.view(GM))
    secret_ids = [figure.id for figure in fight.figures.values() if figure.secret]
    for seat in (ANNA, BEN):
        asked = [prompt_view(one, "", Voice(Viewer(seat))) for one in prompts if one.seat == seat]
        seen = json.dumps([table.view(seat), asked])
        assert not [one for one in secret_ids if one in seen], "a hidden figure's id leaks"
        assert "someone" not in seen, "a text names a hidden figure"


def play_randomly(
    table: Table,
    random: Random,
    steps: int = 60,
    optional: float = 0.3,
    also: Callable[[Table], object] = lambda table: None,
) -> None:
    """Random steps with every invariant checked, then any defaults that finish the fight.

    `optional` is the share of steps that use a tool or a free choice. `also` checks more.
    """
    for _ in range(steps):
        if table.fight.phase == "finished":
            break
        random_step(table, random, optional)
        if table.outcome:
            check_invariants(table)
            also(table)
    if table.required() and table.rules.edition(table.fight.options).plays_itself:
        table.play_defaults()
    table.log(ANNA)
