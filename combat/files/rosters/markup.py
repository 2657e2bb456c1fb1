"""Text without the HTML and Markdown that programs and their users put into it."""

import html
import re

from combat.files.rosters import cells

_LINE_BREAK = re.compile(r"<(?:br|hr) ?/?>|</(?:p|li|div|tr|h[1-6])>", re.IGNORECASE)
_END_OF_CELL = re.compile(r"</t[dh]>")
_TAG = re.compile(
    r"</?(?:[abipu]|em|strong|span|div|section|blockquote|[ou]l|li|h[1-6]|t[rdh]|table|thead|tbody)"
    r"(?: [^<>]{0,200})?>"
)
_EMPHASIS = re.compile(r"(?<![\w*])([*_]{1,3})(?=\w)([^*_\n]{1,200})\1(?![\w*])")


def removed(text: str) -> str:
    if text.isalnum():
        return text
    text = _TAG.sub("", _END_OF_CELL.sub(" ", _LINE_BREAK.sub("\n", text)))
    return cells.cleaned(html.unescape(_EMPHASIS.sub(r"\2", text))).strip()
