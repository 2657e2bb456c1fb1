"""Write docs/rules-KEY.md from each rulebook, the text that the app's rules page shows.

.venv/bin/python scripts/rules_docs.py
"""

from pathlib import Path

from rules.engine.contract import AnyRuleSet
from rules.engine.rulebook import LEGEND
from rules.engine.voice import Voice
from rules.figures import PUBLIC
from rules.registry import RULESETS

DOCS = Path(__file__).resolve().parent.parent / "docs"


def say(text: object) -> str:
    return Voice(PUBLIC)(text).replace("*", r"\*")


def markdown(rules: AnyRuleSet) -> str:
    book = rules.rulebook
    blocks = [
        "<!-- Written by scripts/rules_docs.py from the rulebook. Edit that, not this. -->",
        f"# {say(rules.title)} (`{rules.key}`)",
        f"{say(book.credit)} <{book.address}>",
        say(LEGEND),
    ]
    for chapter in book.chapters:
        blocks.append(f"## {say(chapter.title)}")
        for rule in chapter.rules:
            blocks.append(f"### {rule.id} {say(rule.title)}")
            blocks.append("\n".join(f"- **{say(who)}:** {say(text)}" for who, text in rule.clauses))
    blocks += ["## What the defaults do", "\n".join(f"- {say(one)}" for one in book.defaults)]
    terms = [f"| {german} | {english} |" for german, english in book.glossary]
    blocks += ["## Glossary", "\n".join(["| Deutsch | English |", "|---|---|", *terms])]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    for key, rules in RULESETS.items():
        (DOCS / f"rules-{key}.md").write_text(markdown(rules), encoding="utf-8")
