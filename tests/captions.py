"""Reads the amounts out of a caption as a person would, and holds them against figures' health."""

import re
from collections import Counter

_HARM = [
    r"(?P<names>.+) takes? (?P<amount>\d+) damage",
    r".+? (?:hits|backstabs|strangles) (?P<names>.+?)(?::| for) (?P<amount>\d+)",
    r".+ stabs (?P<names>.+) to the heart: (?P<amount>\d+)",
    r"(?P<names>.+) has no stamina left and loses (?P<amount>\d+)",
    r"(?P<names>.+) is hit \d+ times: (?P<amount>\d+)",
]
_HEALING = [r"(?P<names>.+) (?:is|are) healed (?:\d+ times, )?by (?P<amount>\d+)"]


def harm_in(sentences):
    return _amounts(sentences, "Harmed: ", _HARM)


def healing_in(sentences):
    return _amounts(sentences, "Healed: ", _HEALING)


def assert_explains(harm, healing, before, after):
    """All four are by figure. Health includes temporary hit points, and harm what goes beyond 0."""
    for name in before.keys() & after.keys():
        lost = before[name] - after[name]
        story = f"{name}: {before[name]} -{harm[name]} +{healing[name]} = {after[name]}"
        if harm[name] <= before[name]:
            assert harm[name] - healing[name] == lost, story
        else:
            # It may have been at 0 in between, and has no more than was healed since.
            assert lost <= harm[name] - healing[name], story
            assert after[name] <= before[name] + healing[name], story
            assert healing[name] or after[name] == 0, story


def _amounts(sentences, list_heading, patterns):
    amounts = Counter()
    for sentence in sentences:
        if sentence.startswith(list_heading):
            found = re.findall(r"(?:: |; )([^;]+) \(.(\d+)\)", sentence)
        else:
            matches = filter(None, (re.match(pattern, sentence) for pattern in patterns))
            found = [match.group("names", "amount") for match in matches]
        for names, amount in found:
            for name in _names(names):
                amounts[name] += int(amount)
    return +amounts


def _names(listed):
    for part in re.split(", | and ", listed):
        if run := re.fullmatch(r"(.+) (\d+) to (\d+)", part):
            yield from (f"{run[1]} {number}" for number in range(int(run[2]), int(run[3]) + 1))
        elif not re.fullmatch(r"\d+ more", part):
            yield part
