"""The rule sets that can be played. Each is an entry point of an installed package, ours too."""

import inspect
import io
import re
import traceback
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

import jinja2
from babel.messages.pofile import PoFileError, read_po

from rules.basics.figures import GM, GM_VIEWER
from rules.basics.text import Refusal, Text
from rules.engine import play
from rules.engine.contract import AnyRuleSet, RuleSet
from rules.engine.fight import FightSeat
from rules.engine.storage import formats

# These two declare kinds of event, which have to be taken before a rule set can claim them.
from rules.engine.tools import party, pictures  # noqa: F401
from rules.engine.views.fight_views import fight_view

GROUP = "kampftisch.rulesets"
MAX_KEY = 20
"""The database has room for no more."""
_KEY = re.compile(rf"[a-z][a-z0-9_-]{{0,{MAX_KEY - 1}}}")
_DESCRIBED_BY = ("title", "summary", "clock_unit", "rulebook")


def assets_of(rules: AnyRuleSet) -> Path:
    """The folder of its templates, styles and German. It lies beside the file of its class."""
    return Path(inspect.getfile(type(rules))).parent / "assets"


def check_usable(rules: object, key: str) -> None:
    """Raise an error if the pages could not offer this rule set, or not start a fight with it."""
    if not isinstance(rules, RuleSet):
        raise TypeError("The entry point has to name an instance of a subclass of RuleSet.")
    if rules.key != key:
        raise ValueError(f"The entry point has to be named like the rule set's key, {rules.key}.")
    if not _KEY.fullmatch(key):
        raise ValueError(f"A key has at most {MAX_KEY} small letters, digits, - and _.")
    for name in _DESCRIBED_BY:
        getattr(rules, name)
    for example in (None, *rules.examples):
        fight = play.start(rules, [FightSeat(GM, "")], "salt", example=example)
        fight_view(rules, formats.copy(rules, fight), GM_VIEWER)

    assets = assets_of(rules)
    for path in sorted({assets / "board.html", *assets.glob("*.html"), *assets.glob("de.po")}):
        try:
            _parse(path)
        except (UnicodeError, jinja2.TemplateSyntaxError, PoFileError) as error:
            line = f", line {error.lineno}" if hasattr(error, "lineno") else ""
            raise ValueError(f"{path}{line} cannot be read: {error}") from None


def _parse(path: Path) -> None:
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".po":
        read_po(io.StringIO(text), abort_invalid=True)
    else:
        jinja2.Environment().parse(text)


def find(points: list[EntryPoint]) -> tuple[dict[str, AnyRuleSet], list[str]]:
    """The rule sets by key, and for each one that is left out, a sentence that says why."""
    found: dict[str, AnyRuleSet] = {}
    from_outside = []
    for point in points:
        if _package_of(point) == "kampftisch":
            # Ours come first, so that no other can take their keys. The tests have checked them.
            found[point.name] = point.load()
        else:
            from_outside.append(point)

    problems = []
    for point in sorted(from_outside, key=_package_of):
        try:
            if point.name in found:
                raise ValueError("Another rule set has this key.")
            rules = point.load()
            check_usable(rules, point.name)
        except (Exception, SystemExit) as error:
            problems.append(problem_with(point.name, point.value.partition(":")[0], error))
        else:
            found[point.name] = rules
    in_order = sorted(found.values(), key=lambda rules: (rules.listed_at, rules.key))
    return {rules.key: rules for rules in in_order}, problems


def problem_with(key: str, module: str, error: BaseException) -> str:
    """What an operator is told. It ends with the last line of the package's own that has run."""
    package = module.partition(".")[0]
    place = ""
    for frame in traceback.extract_tb(error.__traceback__):
        if package in Path(frame.filename).parts:
            place = f" ({frame.filename}, line {frame.lineno})"
    cause = f"{type(error).__name__}: {error}{place}"
    return f"The rule set “{key}” of the package {package} is left out. {cause}"


def _package_of(point: EntryPoint) -> str:
    return point.dist.name if point.dist else ""


RULESETS, PROBLEMS = find(list(entry_points(group=GROUP)))


class NotInstalled(Refusal):
    """Whatever names this rule set is not damaged, and only has to wait."""


def ruleset(key: str) -> AnyRuleSet:
    if key not in RULESETS:
        reason = Text(
            "The rule set “{key}” is not installed on this server, which has: {keys}. Whatever was"
            " saved with it is kept, and opens again once it is installed.",
            key=key[:MAX_KEY],
            keys=list(RULESETS),
        )
        raise NotInstalled(reason)
    return RULESETS[key]
