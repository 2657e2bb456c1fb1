"""Write docs/rules-KEY.md from each rulebook, the text that the app's rules page shows.

.venv/bin/python scripts/rules_docs.py
"""

from pathlib import Path

from rules.basics.figures import PUBLIC
from rules.engine.contract import AnyRuleSet
from rules.engine.tools import table_rules
from rules.engine.views.rulebook import LEGEND
from rules.engine.views.voice import Voice
from rules.registry import RULESETS

DOCS = Path(__file__).resolve().parent.parent / "docs"
_NOTICE = "<!-- Written by scripts/rules_docs.py from the rulebook. Edit that, not this. -->"


def say(text: object) -> str:
    return Voice(PUBLIC)(text).replace("*", r"\*")


def markdown(rules: AnyRuleSet) -> str:
    book = rules.rulebook
    blocks = [
        _NOTICE,
        f"# {say(rules.title)} (`{rules.key}`)",
        f"{say(book.credit)} <{book.address}>" if book.address else say(book.credit),
    ]
    if book.has_source:
        blocks.append(say(LEGEND))
    for chapter in book.chapters:
        blocks.append(f"## {say(chapter.title)}")
        for rule in chapter.rules:
            blocks.append(f"### {rule.id} {say(rule.title)}")
            clauses = [
                f"- **{say(who)}:** {say(text)}" if book.has_source else f"- {say(text)}"
                for who, text in rule.clauses
            ]
            blocks.append("\n".join(clauses))
    if book.at_the_table:
        blocks += ["## At the table", "The [shared rules](rules-table.md) apply too."]
        blocks.append(
            "\n".join(f"- **{key}:** {say(one)}" for key, one in book.at_the_table.items())
        )
    blocks += ["## What the defaults do", "\n".join(f"- {say(one)}" for one in book.defaults)]
    for edition in rules.editions.values():
        if edition.defaults:
            listed = "\n".join(f"- {say(one)}" for one in edition.defaults)
            blocks += [f"### {say(edition.title)}", listed]
    terms = [f"| {german} | {english} |" for german, english in book.glossary]
    blocks += ["## Glossary", "\n".join(["| Deutsch | English |", "|---|---|", *terms])]
    return "\n\n".join(blocks) + "\n"


def table_markdown() -> str:
    """The chapter that all rule sets share."""
    chapter = table_rules.CHAPTER
    blocks = [_NOTICE, f"# {say(chapter.title)}", "These rules are ours, in every game."]
    for rule in chapter.rules:
        blocks.append(f"## {rule.id} {say(rule.title)}")
        blocks += [say(clause.text) for clause in rule.clauses]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    (DOCS / "rules-table.md").write_text(table_markdown(), encoding="utf-8")
    for key, rules in RULESETS.items():
        (DOCS / f"rules-{key}.md").write_text(markdown(rules), encoding="utf-8")
