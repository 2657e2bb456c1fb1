"""Works out what a channel has yet to be told, by comparing its bookmark with the table.

Only public steps are read, and of them only public events. So a secret cannot change what is
posted, nor where one message ends and the next begins.
"""

from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from msgspec import Struct, field

from combat import limits
from combat.discord.posts import Post
from combat.discord.wording import Wording
from combat.models import Encounter, Message, Step
from combat.selectors import history, tables, talk
from combat.selectors.state import EncounterState, TableState
from combat.site.languages import voice
from rules.basics.text import Refusal
from rules.engine.events import Recorder
from rules.engine.storage import formats
from rules.engine.tools.fight_tools import FREE_ROLL, FREE_ROLL_FOR
from rules.engine.views import story
from rules.engine.views.story import Told
from rules.engine.views.voice import Voice

_FREE_ROLLS = (FREE_ROLL.kind, FREE_ROLL_FOR.kind)


class PostedStep(Struct):
    """The channel has the first `events` of this step. If undone, its row may be gone."""

    version: int
    events: int
    is_whole: bool
    in_brief: str


class Call(Struct):
    """The turn in which a seat was last up, and the last public step when it ceased to be."""

    turn: tuple[int, str]
    ended_at: int | None = None


class Bookmark(Struct):
    """How far a channel has been told. `encounter`, `message` and the keys of `steps` are pks.

    Steps up to the table's version `since` are done with, and later ones are news unless listed.
    """

    since: int
    message: int
    encounter: int
    has_summary: bool
    steps: dict[int, PostedStep] = field(default_factory=dict)
    calls: dict[str, Call] = field(default_factory=dict)


class _Event(NamedTuple):
    step: Step
    position: int
    told: Told


def present_bookmark(table: TableState) -> Bookmark:
    messages = Message.objects.filter(table=table.pk).order_by("pk").values_list("pk", flat=True)
    encounter = table.encounter
    is_over = bool(encounter and encounter.fight.phase == "finished")
    return Bookmark(table.version, messages.last() or 0, _pk(encounter), is_over)


class News:
    """One look at a table. It moves the bookmark past all that it returns."""

    def __init__(self, table: TableState, bookmark: Bookmark, wording: Wording) -> None:
        self._table = table
        self._bookmark = bookmark
        self._wording = wording
        self._dated: list[tuple[int, Post]] = []
        """Each post with the table's version at the time, which sorts talk in among the turns."""
        self._last_public_step = 0

    def posts(self) -> list[Post]:
        encounter = self._table.encounter
        if self._bookmark.encounter != _pk(encounter):
            self._leave_encounter()
            self._enter(encounter)
        if encounter:
            self._tell(encounter, open_turn=_present_turn(encounter, self._wording.voice))
        self._tell_talk_rolls()
        posts = [post for _, post in sorted(self._dated, key=itemgetter(0))]
        # A message of its own: whether a turn is followed by a ping at once can hang on a secret.
        up = self._newly_up(encounter) if encounter else []
        return [*posts, self._wording.ping(up)] if up else posts

    def _leave_encounter(self) -> None:
        row = Encounter.objects.filter(table=self._table.pk, pk=self._bookmark.encounter).first()
        if row is None:
            return
        try:
            encounter = tables.load_encounter(self._table, row)
        except Refusal:
            # It was saved by a newer release, and no screen can show it either.
            return
        self._tell(encounter, open_turn=None)

    def _enter(self, encounter: EncounterState | None) -> None:
        bookmark = self._bookmark
        done_with = [step.version for step in bookmark.steps.values()]
        if encounter:
            # Only an import writes its first two steps at once, and its past is no news.
            first_two = encounter.row.steps.filter(number__lte=1)
            versions = list(first_two.values_list("version", flat=True))
            if len(set(versions)) < len(versions):
                done_with += versions
        self._forget_up_to(max(done_with, default=0))
        bookmark.encounter = _pk(encounter)
        bookmark.calls = {}
        # One that had ended before it came back to the table has had its summary.
        bookmark.has_summary = not (encounter and self._recent_steps(encounter))

    def _tell(self, encounter: EncounterState, open_turn: tuple[int, str] | None) -> None:
        """The events of the `open_turn` wait until it is over."""
        steps = self._recent_steps(encounter)
        self._last_public_step = steps[-1].pk if steps else 0
        self._tell_undone(steps)
        events_by_step = {}
        untold = []
        for step in self._unfinished(steps):
            events = events_by_step[step.pk] = self._events(encounter, step)
            posted = self._bookmark.steps.get(step.pk)
            for position in range(posted.events if posted else 0, len(events)):
                untold.append(_Event(step, position, events[position]))
        for event in self._tell_events(encounter, untold, open_turn):
            self._note_posted(event.step, events_by_step[event.step.pk])

        is_over = encounter.fight.phase == "finished"
        if is_over and not self._bookmark.has_summary:
            self._add(steps[-1].version if steps else 0, self._wording.summary(encounter))
        self._bookmark.has_summary = is_over
        self._forget_old(steps)

    def _tell_events(
        self, encounter: EncounterState, events: list[_Event], open_turn: tuple[int, str] | None
    ) -> list[_Event]:
        """Returns those that were told. A free roll does not wait for its turn to end."""
        rolls = [event for event in events if event.told.phrase.kind in _FREE_ROLLS]
        # The line that the GM has answered for a player goes with that player's roll.
        roll_at = {roll.step.pk: roll.position for roll in rolls}
        at_once = [one for one in events if one.position <= roll_at.get(one.step.pk, -1)]
        played = [one for one in events if one.position > roll_at.get(one.step.pk, -1)]

        while played and story.turn_of(played[-1].told) == open_turn:
            played.pop()
        for _, group in groupby(played, key=lambda event: story.turn_of(event.told)):
            turn = list(group)
            posts = self._wording.turn(encounter.rules, [event.told for event in turn])
            self._add(turn[-1].step.version, posts)
        for roll in rolls:
            self._add(roll.step.version, [self._wording.free_roll(roll.told)])
        return at_once + played

    def _tell_undone(self, steps: list[Step]) -> None:
        posted = self._bookmark.steps
        gone = sorted(posted.keys() - {step.pk for step in steps}, reverse=True)
        briefs = [posted.pop(pk).in_brief for pk in gone]
        self._add(0, self._wording.undone([brief for brief in briefs if brief]))

    def _tell_talk_rolls(self) -> None:
        rolls = Message.objects.filter(
            table=self._table.pk,
            to=talk.EVERYONE,
            roll__isnull=False,
            pk__gt=self._bookmark.message,
            table_version__lte=self._table.version,
        )
        for row in rolls.order_by("pk"):
            line = talk.as_line(row)
            self._add(row.table_version, [self._wording.talk_roll(line)])
            self._bookmark.message = row.pk

    def _newly_up(self, encounter: EncounterState) -> list[str]:
        """The user ids to ping. Never the GM's, who is also asked on behalf of hidden figures."""
        turn = _present_turn(encounter, voice("en"))
        awaited = {prompt.seat for prompt in encounter.required_prompts} if turn else set()
        calls = self._bookmark.calls
        up = []
        for seat in self._table.rows.seats:
            call = calls.get(seat.ident)
            if turn and seat.discord_id and seat.ident in awaited:
                # Within a turn, a seat comes up anew only after a wait that all could follow.
                is_same = call and call.turn == turn
                if not (call and is_same and call.ended_at in (None, self._last_public_step)):
                    up.append(seat.discord_id)
                calls[seat.ident] = Call(turn)
            elif call and call.ended_at is None:
                call.ended_at = self._last_public_step
        return up

    def _recent_steps(self, encounter: EncounterState) -> list[Step]:
        steps = history.played_steps(encounter.row, gm=False).defer("snapshot")
        steps = steps.filter(version__gt=self._bookmark.since, version__lte=self._table.version)
        recent = list(steps.reverse()[: limits.MAX_DISCORD_BACKLOG + 1])
        if len(recent) > limits.MAX_DISCORD_BACKLOG:
            self._forget_up_to(recent[-1].version)
            self._add(0, [self._wording.gap()])
        return [step for step in reversed(recent) if step.version > self._bookmark.since]

    def _unfinished(self, steps: list[Step]) -> list[Step]:
        whole = {pk for pk, posted in self._bookmark.steps.items() if posted.is_whole}
        return [step for step in steps if step.pk not in whole]

    def _events(self, encounter: EncounterState, step: Step) -> list[Told]:
        # They are told as if of one step, since a secret step can split what would have been one.
        events = formats.load_events(bytes(step.events))
        public = [event for event in events if event.audience != "gm"]
        return [story.tell(encounter.rules, event, self._wording.voice) for event in public]

    def _note_posted(self, step: Step, events: list[Told]) -> None:
        """The channel has one more of this step's events."""
        posted = self._bookmark.steps.get(step.pk)
        if posted is None:
            posted = PostedStep(step.version, 0, False, self._wording.in_brief(events))
            self._bookmark.steps[step.pk] = posted
        posted.events += 1
        posted.is_whole = posted.events == len(events)

    def _forget_old(self, steps: list[Step]) -> None:
        unfinished = [step.version for step in self._unfinished(steps)]
        first_unfinished = min(unfinished, default=self._table.version + 1)
        whole = sorted(step.version for step in steps if step.version < first_unfinished)
        self._forget_up_to(max(whole[: -limits.KEPT_DISCORD_STEPS], default=0))

    def _forget_up_to(self, version: int) -> None:
        bookmark = self._bookmark
        bookmark.since = max(bookmark.since, version)
        bookmark.steps = {pk: one for pk, one in bookmark.steps.items() if one.version > version}

    def _add(self, version: int, posts: list[Post]) -> None:
        self._dated += [(version, post) for post in posts]


def _pk(encounter: EncounterState | None) -> int:
    return encounter.pk if encounter else 0


def _present_turn(encounter: EncounterState, say: Voice) -> tuple[int, str] | None:
    """What `story.turn_of` would be for an event that was logged now."""
    fight = encounter.fight
    if fight.phase != "running":
        return None
    name = encounter.rules.turn_name(fight)
    return fight.clock, "" if name is None else say(Recorder().atom(name))
