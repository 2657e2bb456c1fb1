"""The GM's notes on an encounter, and reminders for a round or second."""

import re

from rules.basics.figures import GM
from rules.basics.text import Refusal, Saying, Text
from rules.engine.draft import AnyDraft
from rules.engine.fields import Field, TextField
from rules.engine.fight import AnyFight, Reminder
from rules.engine.prompts import Prompt
from rules.engine.tools import changes
from rules.engine.values import Values

MAX_NOTES = 4000
MAX_REMINDERS = 2000
"""Characters, for all of them together."""

EDITED = Saying("notes.edited", "The GM edits the notes.")

_REMINDER = re.compile(r"([1-9][0-9]{0,2}) ?[:.] ?(.+)")


def fields(fight: AnyFight) -> list[Field]:
    lines = "\n".join(f"{one.clock}: {one.text}" for one in fight.reminders)
    like = Text(
        "One a line, after its {unit}: “3: The bridge gives way”.", unit=fight.options.time_unit
    )
    return [
        TextField("notes", Text("Notes"), fight.notes, MAX_NOTES, multiline=True),
        TextField("reminders", Text("Reminders"), lines, MAX_REMINDERS, multiline=True, help=like),
    ]


def prompt(fight: AnyFight) -> Prompt:
    def resolve(draft: AnyDraft, values: Values) -> None:
        edited = values.text("notes"), _read_reminders(values.text("reminders"))
        if edited != (fight.notes, fight.reminders):
            before = fields(fight)
            fight.notes, fight.reminders = edited
            changes.log(draft, EDITED(), changes.between(before, fields(fight)), gm_only=True)

    title = Text("Notes and reminders")
    return Prompt("notes", GM, title, resolve, lambda: fields(fight), submit=Text("Save"))


def _read_reminders(text: str) -> list[Reminder]:
    reminders = []
    for line in filter(None, text.splitlines()):
        found = _REMINDER.fullmatch(line)
        if found is None:
            reason = Text("“{line}” has to start with a number and a colon.", line=line[:40])
            raise Refusal(reason, field="reminders")
        reminders.append(Reminder(int(found[1]), found[2]))
    # Written back, each has a space after its colon, and has to fit the form again.
    if sum(len(f"{one.clock}: {one.text}\n") for one in reminders) > MAX_REMINDERS:
        raise Refusal(
            Text("Use at most {limit} characters.", limit=MAX_REMINDERS), field="reminders"
        )
    return reminders
