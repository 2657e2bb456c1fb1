"""How things read in the channel. All of it is worded for the `PUBLIC` viewer."""

from collections.abc import Iterator, Sequence

from combat.discord.posts import Post, escaped, of_lines
from combat.rendering.data import Data
from combat.selectors.state import EncounterState
from combat.selectors.talk import Line
from combat.site.languages import voice
from rules.basics.figures import GM, PUBLIC
from rules.basics.text import Text, counted
from rules.engine.contract import AnyRuleSet
from rules.engine.draft import DRAWN, WON
from rules.engine.events import Notation
from rules.engine.play import ANSWERS_FOR
from rules.engine.tools.fight_tools import FREE_ROLL, FREE_ROLL_FOR, THE_GM
from rules.engine.views import story
from rules.engine.views.fight_views import FigureView, fight_view
from rules.engine.views.story import Told

_SYMBOLS = {
    "hit": "💥",
    "miss": "💨",
    "parry": "🛡️",
    "heal": "💚",
    "attempt": "⚔️",
    "move": "👣",
    "cause": "✨",
    "fate": "❗",
}
_PLAIN = "▫️"
_DIE = "🎲"
_BARS = "▁▂▃▄▅▆▇█"
# Who pressed the button is no news, and the summary names the winner.
_LEFT_OUT = (ANSWERS_FOR.kind, WON.kind, DRAWN.kind)
_MAX_UNDONE = 3


class Wording:
    """Every text passes through `_text`, since any of them may hold a name that someone typed."""

    def __init__(self, language: str) -> None:
        self.voice = voice(language, PUBLIC)

    def hello(self, table_name: str) -> Post:
        text = Text(
            "Kampftisch is connected. This channel follows the fights of “{table}”.",
            table=table_name,
        )
        return Post(f"👋 {self._text(text)}")

    def turn(self, rules: AnyRuleSet, events: Sequence[Told]) -> list[Post]:
        news = [event for event in events if event.phrase.kind not in _LEFT_OUT]
        if not news:
            return []
        clock, name = story.turn_of(news[0])
        title = self.voice(rules.clock_name(clock))
        lines = [f"**{self._text(f'{title} · {name}' if name else title)}**"]
        for told in story.story(news, self.voice):
            lines += self._entry(told)
        return of_lines(lines)

    def free_roll(self, told: Told) -> Post:
        return Post(f"{_DIE} {self._text(told.text)}")

    def talk_roll(self, line: Line) -> Post:
        assert line.roll
        seat = THE_GM() if line.seat == GM else line.name
        facts = {"seat": seat, "formula": Notation(line.roll.formula), "roll": line.roll}
        text = FREE_ROLL_FOR(purpose=line.text, **facts) if line.text else FREE_ROLL(**facts)
        return Post(f"{_DIE} {self._text(text)}")

    def in_brief(self, events: Sequence[Told]) -> str:
        """Empty if the channel is told nothing of these events."""
        news = [event for event in events if event.phrase.kind != ANSWERS_FOR.kind]
        return self.voice(story.in_brief(story.story(news, self.voice))) if news else ""

    def undone(self, steps_in_brief: Sequence[str]) -> list[Post]:
        texts = [Text("Taken back: {step}", step=step) for step in steps_in_brief]
        if len(texts) > _MAX_UNDONE:
            texts = [
                counted("{count} step is taken back.", "{count} steps are taken back.", len(texts))
            ]
        return of_lines(f"↩️ {self._text(text)}" for text in texts)

    def ping(self, user_ids: Sequence[str]) -> Post:
        users = tuple(dict.fromkeys(user_ids))
        mentions = " ".join(f"<@{user}>" for user in users)
        call = Text("Your turn") if len(users) == 1 else Text("You are all up")
        return Post(f"🔔 {mentions} {self._text(call)}", users)

    def gap(self) -> Post:
        return Post(
            self._small(Text("Some messages are missing here. The table's log has it all."))
        )

    def summary(self, encounter: EncounterState) -> list[Post]:
        fight = fight_view(encounter.rules, encounter.fight, PUBLIC)
        result = Text("Victory: {side}", side=fight.winner) if fight.winner else Text("No winner")
        sides: dict[str, list[str]] = {}
        for figure in sorted(fight.figures, key=lambda figure: figure.shape):
            sides.setdefault(self._text(figure.side), []).append(self._standing(figure))
        lines = [f"### 🏁 {self._text(result)}"]
        for side, figures in sides.items():
            lines += [f"**{side}**", *figures]
        return of_lines(lines)

    def recap(self, recap: Data, heights: Sequence[float]) -> list[Post]:
        lines = [f"### 📜 {self._text(recap['title'])}"]
        if recap["plot"]:
            bars = "".join(_BARS[round(height * (len(_BARS) - 1))] for height in heights)
            lines += [f"**{self._text(recap['outcome'])}**", bars, self._text(recap["course"])]
        for moment in recap["moments"]:
            when = (
                Text("Turning point, {when}", when=moment["when"])
                if moment["turns"]
                else moment["when"]
            )
            lines.append(f"- **{self._text(when)}:** {self._text(moment['text'])}")
        return of_lines(lines)

    def _entry(self, told: Told) -> Iterator[str]:
        if told.shown == "aside":
            yield self._small(told.text)
            return
        text = self._text(told.text)
        if told.shown == "fate":
            text = f"**{text}**"
        yield f"{_SYMBOLS.get(told.shown, _PLAIN)} {text}"
        # A sentence that stands for several figures would need a working for each.
        if told.text == told.lines[-1].text:
            workings = [line.working for line in told.lines if line.working]
            if workings:
                yield self._small(" · ".join(workings))

    def _standing(self, figure: FigureView) -> str:
        state: list[object] = []
        if figure.out:
            state += figure.marks or [Text("down")]
        elif figure.meters:
            state.append(f"{self.voice(figure.meters[0].value)}/{figure.meters[0].maximum}")
        elif figure.state:
            state.append(figure.state)
        hits = Text(
            "hits: {dealt} dealt, {taken} taken", dealt=figure.hits_dealt, taken=figure.hits_taken
        )
        parts = [self.voice(part) for part in (figure.name, state, hits)]
        return f"- {self._text(' · '.join(filter(None, parts)))}"

    def _small(self, text: object) -> str:
        return f"-# {self._text(text)}"

    def _text(self, text: object) -> str:
        return escaped(self.voice(text))
