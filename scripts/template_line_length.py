"""A rule for djLint. A rule made of a pattern would not look inside `{{ }}` and `{% %}`."""

from typing import Any

MAX_LENGTH = 100


def run(rule: dict[str, Any], html: str, **unused: object) -> list[dict[str, str]]:
    errors = []
    for number, line in enumerate(html.splitlines(), 1):
        if len(line) > MAX_LENGTH:
            errors.append(
                {
                    "code": rule["name"],
                    "line": f"{number}:{MAX_LENGTH}",
                    "match": line.strip()[:20],
                    "message": rule["message"],
                }
            )
    return errors
