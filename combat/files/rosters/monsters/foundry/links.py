"""The links in Foundry's texts, such as `@UUID[…]{Fireball}`, as the words that it shows."""

import re

# pf2e nests brackets, as in `@Damage[2d6[fire]]`.
_LINK = re.compile(
    r"[@&](?:amp;)?(\w{1,20})\[((?:[^\[\]]|\[[^\[\]]{0,60}\]){0,300}+)\](?:\{([^{}]{0,200})\})?"
)
_BRACKETS = re.compile(r"[\[\](),]")


def worded(text: str) -> str:
    return _LINK.sub(_words, text)


def _words(found: re.Match[str]) -> str:
    kind, inside, label = found.groups()
    first, *more = inside.split("|")
    options = dict(part.partition(":")[::2] for part in (first, *more))
    first = options.get("type", first)
    if label:
        return str(label)
    match kind.lower():
        case "damage":
            return " ".join(_BRACKETS.sub(" ", first).split())
        case "check":
            dc = f"DC {options['dc']} " if "dc" in options else ""
            return f"{dc}{'basic ' if 'basic' in options else ''}{first.title()}"
        case "template":
            return f"{options.get('distance', '?')}-foot {first}"
        case "reference":
            return str(first.partition(" apply=")[0].rpartition("=")[2])
        case "localize" | "embed":
            return ""
    return str(first.rpartition(".")[2])
