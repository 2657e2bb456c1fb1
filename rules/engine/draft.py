"""A step in the making: a private copy of the fight, and the events that it has caused."""

from collections.abc import Callable, Collection, Sequence
from hashlib import blake2b
from typing import Any, Generic, Protocol

from msgspec import structs

from rules.basics import amounts
from rules.basics.figures import (
    GM,
    GM_VIEWER,
    PUBLIC,
    AnyFigure,
    Condition,
    HealthT,
    SheetT,
    Viewer,
)
from rules.basics.text import Saying, Text
from rules.dice import Die, Formula, Roll
from rules.engine.events import Atom, Event, Recorder
from rules.engine.fight import AnyFight, Fight, OptionsT, StateT
from rules.engine.mechanics import durations, harm, numbering
from rules.engine.mechanics.abilities.reach import Reach
from rules.engine.mechanics.effects import Effect
from rules.engine.views.cards import Meter, Slot
from rules.engine.views.voice import ENGLISH, Catalogue, Voice

APPEARS = Saying("figure.appears", "{figure} appears.")
CONDITION_ENDS = Saying("condition.ends", "{figure} loses a condition: {condition}.")
CANNOT_ACT = Saying("condition.stops", "{figure} cannot act: {condition}.", "T9")
DOES_NOTHING = Saying("condition.does_nothing", "{figure} does nothing.")
REMINDER = Saying("notes.reminder", "Reminder: {text}")
WON = Saying("fight.won", "The fight is over. Winner: {side}.")
DRAWN = Saying("fight.drawn", "The fight is over, with no winner.")
REWARD = Saying("fight.reward", "{reward}")


class Rules(Protocol):
    """What a draft asks of its `RuleSet`. That class takes drafts, so it cannot be named here."""

    conditions: durations.ConditionRules

    @property
    def reach(self) -> Reach: ...

    def health_meter(self, fight: AnyFight, figure: AnyFigure) -> Meter: ...
    def harm(self, draft: "AnyDraft", figure: AnyFigure, amount: int) -> None: ...
    def heal(self, draft: "AnyDraft", figure: AnyFigure, amount: int) -> None: ...
    def hold_changed(self, draft: "AnyDraft", figure: AnyFigure) -> None: ...

    def gets_turns(self, fight: AnyFight, figure: AnyFigure) -> bool: ...
    def has_had_turn(self, fight: AnyFight, figure: AnyFigure) -> bool: ...
    def order(self, fight: AnyFight, viewer: Viewer) -> Sequence[Slot]: ...
    def turn_name(self, fight: AnyFight) -> object: ...
    def reward(self, fight: AnyFight) -> Text | None: ...


class Draft(Generic[SheetT, HealthT, OptionsT, StateT]):
    """Rules change `fight` in place. If they refuse the answer, the draft is thrown away.

    A `silent` draft keeps no log: forecasts play thousands of fights that nobody reads.
    """

    def __init__(
        self,
        rules: Rules,
        fight: Fight[SheetT, HealthT, OptionsT, StateT],
        die: Die,
        catalogue: Catalogue = ENGLISH,
        *,
        silent: bool = False,
    ) -> None:
        self.rules = rules
        self.fight = fight
        self.silent = silent
        self.events: list[Event] = []
        self.answering = GM
        """The seat that the prompt being answered is addressed to."""
        self.rolled = False
        self.revealed = False
        self.paused = False
        self.plays_on = False
        """Whether nobody is there to make a free choice, as in a forecast."""
        self.has_ticked = False
        """Whether a round or second has ended since anyone has last acted."""
        self.name = Voice(GM_VIEWER, catalogue)
        """Words a name that is then stored, in the author's language.

        With `name.source`, every other viewer reads it in theirs.
        """
        self._die = die

    def new_id(self) -> str:
        """An id that tells nothing about how many others there are."""
        self.fight.ids_given += 1
        return self.id_from(str(self.fight.ids_given))

    def id_from(self, name: str) -> str:
        """The id that this name always has in this fight, and in no other."""
        seed = f"{self.fight.salt}:{name}".encode()
        return "x" + blake2b(seed, digest_size=5).hexdigest()

    def roll(self, formula: Formula) -> Roll:
        """The server's dice. Rules ask through a `RollField`, so that every roll can be typed."""
        self.rolled = True
        return formula.roll(self._die)

    def roll_for(self, formula: Formula, *, by: str = "", secret: bool = False) -> Roll:
        """Dice without a field: an effect's, or an amount's. `by` is the seat that they are for.

        A `secret` roll leaves no trace, not even in whether a player may undo the step.
        """
        if secret or not formula.dice:
            return formula.roll(self._die)
        roll = self.roll(formula)
        if by == GM and self.fight.options.secret_rolls:
            return structs.replace(roll, secret=True)
        return roll

    def roll_effect(self, effect: Effect) -> Roll:
        return self.roll_for(effect.formula, secret=effect.secret)

    def log(
        self,
        line: Text,
        working: Text | None = None,
        *,
        uses: Sequence[AnyFigure] = (),
        instead: Text | None = None,
        secret: bool = False,
        gm_only: bool = False,
    ) -> None:
        """Write an event, and settle now who may read it.

        Players get nothing of a line that names a secret figure or roll. They get no working
        that does so, is marked `secret`, or `uses` the values of a figure that they do not know
        exactly. In all these cases they read `instead` in place of the line, if it is given.
        """
        if self.silent:
            return
        of_line, of_working, of_instead = Recorder(), Recorder(), Recorder()
        stored_line = of_line.phrase(line)
        stored_working = of_working.phrase(working) if working else None
        stored_instead = of_instead.phrase(instead) if instead else None
        names_secret = of_line.met_secret or of_working.met_secret
        veiled = secret or names_secret or not self.fight.knows(PUBLIC, *uses)
        unsayable = of_instead.met_secret if instead else of_line.met_secret
        if gm_only or unsayable or self.fight.phase == "setup":
            event = Event(stored_line, self.fight.clock, "gm", stored_working)
        elif veiled:
            self.revealed = True
            event = Event(stored_line, self.fight.clock, "outcome", stored_working, stored_instead)
        else:
            event = Event(stored_line, self.fight.clock, "all", stored_working)
        self.events.append(structs.replace(event, turn=self._turn()))

    def _turn(self) -> Atom | None:
        if self.fight.phase != "running":
            return None
        name = self.rules.turn_name(self.fight)
        return None if name is None else Recorder().atom(name)

    def reveal(self, figure: AnyFigure) -> None:
        if figure.hidden:
            figure.hidden = False
            self.revealed = True
            numbering.assign(self.fight, figure)
            self.log(APPEARS(figure=figure))

    def count_hit(self, attacker: AnyFigure | None, target: AnyFigure) -> None:
        """Call it for every hit. It also ends the target's conditions that end on harm."""
        self._rouse(target)
        # Players read the summary of the fight, so it has only the hits that they saw.
        if self.fight.phase != "running" or target.secret:
            return
        target.hits_taken += 1
        if attacker and attacker is not target:
            attacker.hits_dealt += 1

    def _rouse(self, figure: AnyFigure) -> None:
        """The conditions only run out here, so that the log tells their end after the hit."""
        if not figure.conditions:
            return
        stopping = figure.stopped_by(PUBLIC) or figure.stopped_by(GM_VIEWER)
        figure.conditions = durations.run_out_on_harm(figure.conditions)
        is_at_once = self.rules.conditions.simultaneous and self.fight.phase == "running"
        if is_at_once and stopping and stopping.ends_on_harm and stopping.remaining != 0:
            name = self.name.source("text", Text("startled"))
            figure.conditions += (
                Condition(name.stored, 1, secret=stopping.secret, app_names=(name,), stops=True),
            )

    def change_health(
        self,
        figure: AnyFigure,
        change: int,
        working: Text | None = None,
        *,
        by: AnyFigure | None = None,
        halved: bool = False,
        gm_only: bool = False,
    ) -> None:
        """Harm a figure, or heal it if `change` is positive. Armour does not count.

        It is the one way for all but a blow: by hand, by an ability or by an effect. The summary
        counts harm as a hit, which `by` has dealt.
        """
        amount = abs(change)
        if halved:
            working = harm.HALF(whole=working or amount)
            amount //= 2
        old = self.rules.health_meter(self.fight, figure).value
        first_consequence = len(self.events)
        if amount and change > 0:
            figure.excess_harm = {}
            self.rules.heal(self, figure, amount)
        elif amount:
            if gm_only:
                self._rouse(figure)
            else:
                self.count_hit(by, figure)
            self.rules.harm(self, figure, amount)
        if self.silent:
            return

        # The line needs the new value, but belongs before "is beaten" and the like.
        consequences = self.events[first_consequence:]
        del self.events[first_consequence:]
        new = self.rules.health_meter(self.fight, figure).value
        if change > 0:
            line = harm.HEALED(figure=figure, amount=new - old, old=old, new=new)
            unseen = harm.HEALED_UNSEEN(figure=figure)
        else:
            line = harm.HARMED(figure=figure, amount=amount, old=old, new=new)
            unseen = harm.HARMED_UNSEEN(figure=figure)
        instead = None if self.fight.knows(PUBLIC, figure) else unseen
        self.log(line, working, uses=[figure], instead=instead, gm_only=gm_only)
        self.events += consequences

    def pause(self) -> None:
        """A turn is over: nothing more rolls by itself in this step, so the table can follow."""
        self.paused = True

    def turn_begins(self, figure: AnyFigure) -> None:
        """Count down the conditions that last until the start of this figure's turn."""
        durations.count_turn(self.fight, figure, at_start=True)
        self.end_what_has_run_out()

    def turn_taken(self, figure: AnyFigure) -> None:
        """Count down the conditions that are tied to this figure's turn. It may shake some off."""
        durations.count_turn(self.fight, figure, at_start=False)
        self.end_what_has_run_out()
        if figure.conditions:
            durations.call_for_checks(self.fight, figure, at_end_of_round=False)

    def tell_idle(self, figure: AnyFigure) -> None:
        """Say that a stopped figure's turn passes. Players never learn of a secret cause."""
        condition = figure.stopped_by(PUBLIC)
        if condition:
            self.log(CANNOT_ACT(figure=figure, condition=condition.label))
        else:
            self.log(DOES_NOTHING(figure=figure))

    def late_turn_taken(self, figure: AnyFigure) -> None:
        """A figure that was `late` at the last `tick` has ended that round's turn."""
        durations.count_late_turn(self.fight, self.rules.gets_turns, figure)
        self.end_what_has_run_out()

    def tick(self, late: Collection[str] = ()) -> None:
        """End this second or round, and begin the next. The `late` have yet to end their turns."""
        fight = self.fight
        self.wind_up()
        durations.count_round(fight, self.rules.gets_turns, late)
        self.end_what_has_run_out()
        fight.clock += 1
        for figure in fight.figures.values():
            if figure.conditions:
                self.set_conditions(figure, durations.set_in(figure.conditions))
        # With everyone stopped, rounds would run on without a question.
        if self.has_ticked and any(figure.is_stopped for figure in fight.figures.values()):
            fight.is_at_standstill = True
        self.has_ticked = True
        self.remind()
        self.pause()

    def wind_up(self) -> None:
        """What ends a second or round: effects on health, then the checks that end conditions.

        A rule set calls it before `tick` if their results matter sooner.
        """
        fight = self.fight
        if fight.health_effects_in >= fight.clock:
            return
        fight.health_effects_in = fight.clock
        for figure in fight.figures.values():
            for condition in figure.conditions:
                if condition.modifies == "health" and self.rules.gets_turns(fight, figure):
                    roll = self.roll_for(amounts.size(condition.amount), secret=condition.secret)
                    cause = harm.working_of(condition.amount, roll) or roll.total
                    working = harm.BECAUSE(text=condition.label, amount=cause)
                    change = harm.change_of(condition.amount, roll)
                    self.change_health(figure, change, working, gm_only=condition.secret)
            if figure.conditions:
                durations.call_for_checks(fight, figure, at_end_of_round=True)

    def remind(self) -> None:
        for reminder in self.fight.reminders:
            if reminder.clock == self.fight.clock:
                self.log(REMINDER(text=reminder.text), gm_only=True)

    def end_conditions(self, figure: AnyFigure, ends: Callable[[Condition], bool]) -> None:
        kept = []
        for condition in figure.conditions:
            if not ends(condition):
                kept.append(condition)
            # That a figure which has been slain in its sleep sleeps no more is no news.
            elif not condition.stops or self.rules.reach.fights_on(self.fight, figure):
                ended = CONDITION_ENDS(figure=figure, condition=condition.label)
                self.log(ended, gm_only=condition.secret)
        self.set_conditions(figure, tuple(kept))

    def set_conditions(self, figure: AnyFigure, conditions: tuple[Condition, ...]) -> None:
        before = figure.is_stopped, figure.is_pinned
        figure.conditions = conditions
        if (figure.is_stopped, figure.is_pinned) != before:
            self.rules.hold_changed(self, figure)

    def end_what_has_run_out(self) -> None:
        for figure in self.fight.figures.values():
            if figure.conditions:
                self.end_conditions(figure, durations.has_run_out)

    def finish(self, winner: str | None) -> None:
        self.log(DRAWN() if winner is None else WON(side=self.fight.side_label(winner)))
        if not self.silent and (reward := self.rules.reward(self.fight)):
            self.log(REWARD(reward=reward))
        self.fight.phase = "finished"
        self.fight.winner = winner


AnyDraft = Draft[Any, Any, Any, Any]
