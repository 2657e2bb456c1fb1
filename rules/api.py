"""All that a rule set may import from Kampftisch. The three that come with it keep to this too.

docs/tutorial.md builds a rule set, and docs/rule-sets.md explains every name. Of the modules that
are offered here, only the names in their own `__all__` are public.
"""

from rules import dice, grouping
from rules.basics import amounts, names
from rules.basics.abilities import Declaration
from rules.basics.chance import Chance, chance_that, chance_to_reach, ways
from rules.basics.figures import GM, GM_VIEWER, PUBLIC, Condition, Figure, Viewer
from rules.basics.names import Label
from rules.basics.text import Refusal, Saying, Text, counted
from rules.basics.typed import folded, plain, whole_number
from rules.dice import Formula, Roll
from rules.engine.contract import AnyRuleSet, Example, RuleSet, refit
from rules.engine.draft import Draft
from rules.engine.editable import HIT_POINT_HEADERS, Editable
from rules.engine.events import Sum, Veiled, quoted
from rules.engine.extras import (
    AbilitySizes,
    BookLines,
    Edition,
    Gap,
    ImportPlaces,
    LineReading,
    PastedBlock,
    Preset,
    Rest,
    Sample,
    SampleAbility,
    SheetLine,
    SidePage,
    WayOut,
)
from rules.engine.fields import (
    Choice,
    ChoiceField,
    ChoicesField,
    Field,
    FlagField,
    NumberField,
    OptionsField,
    OrderField,
    RollField,
    TextField,
    choices_of,
)
from rules.engine.fight import Fight, FoeValues, TableOptions
from rules.engine.mechanics import checks, conditions, effects, ending, harm
from rules.engine.mechanics.abilities import sample_abilities, verdicts
from rules.engine.mechanics.abilities.checking import Demand
from rules.engine.mechanics.abilities.offer import Offer
from rules.engine.mechanics.abilities.reach import Area, Reach
from rules.engine.mechanics.abilities.using import use_ability
from rules.engine.mechanics.checks import Check, Modifier
from rules.engine.mechanics.durations import ConditionRules
from rules.engine.mechanics.effects import Effect
from rules.engine.mechanics.roster import add_sample
from rules.engine.prompts import Prompt
from rules.engine.storage.upgrades import Json, Upgrade
from rules.engine.tools import changes, quick_harm
from rules.engine.tools.allies import end_loans
from rules.engine.tools.figure_form import FOES, HEROES
from rules.engine.values import Values
from rules.engine.views import telling
from rules.engine.views.cards import Card, Mark, Meter, Slot, SlotState
from rules.engine.views.rulebook import (
    HOUSE,
    READING,
    SOURCE,
    Chapter,
    Clause,
    Rule,
    Rulebook,
    own_rule,
)
from rules.engine.views.telling import Telling
from rules.engine.views.voice import Voice
from rules.groups import drawing as group_drawing
from rules.groups.advice import what_is_better
from rules.groups.chances import Contender, group_chances

# fmt: off
__all__ = [  # noqa: RUF022 (by topic, as in the manual)
    # The rule set, and what it brings along
    "RuleSet", "AnyRuleSet", "Editable", "HIT_POINT_HEADERS", "TableOptions", "FoeValues", "refit",
    "Sample", "HEROES", "FOES", "Example", "add_sample", "Preset", "Rest", "ConditionRules",
    "ImportPlaces", "SidePage", "BookLines", "LineReading", "PastedBlock", "WayOut", "Upgrade",
    "Json", "Edition", "SheetLine", "Gap",
    # The fight
    "Fight", "Figure", "Draft", "Viewer", "GM", "GM_VIEWER", "PUBLIC", "ending", "end_loans",
    # Questions
    "Prompt", "Values", "Refusal", "Field", "RollField", "NumberField", "TextField", "FlagField",
    "OptionsField", "ChoiceField", "ChoicesField", "OrderField", "Choice", "choices_of",
    "folded", "plain", "whole_number",
    # Dice, checks and harm
    "dice", "Formula", "Roll", "Check", "Modifier", "checks", "Effect", "effects",
    "Chance", "chance_that", "chance_to_reach", "ways", "amounts", "harm", "quick_harm",
    "Demand", "Condition", "conditions",
    # Abilities
    "Reach", "Area", "Offer", "Declaration", "use_ability", "verdicts", "SampleAbility",
    "sample_abilities", "AbilitySizes",
    # Words and the log
    "Text", "counted", "Saying", "Sum", "Veiled", "quoted", "Voice", "Label", "names", "changes",
    "Telling", "telling",
    # Screens and the rules page
    "Card", "Meter", "Mark", "Slot", "SlotState", "Rulebook", "Chapter", "Rule", "Clause", "SOURCE",
    "READING", "HOUSE", "own_rule",
    # One against many
    "grouping", "group_drawing", "group_chances", "Contender", "what_is_better",
]
# fmt: on
