"""How the pages for preparing bear a large library, and a long campaign."""

import time
from statistics import median

from tests.browser.campaign import Campaign
from tests.cast import Group

SEARCHES = ("g", "gob", "goblin", "5 cave goblin", "gobiln", "xyzzy")
ROUNDS = 15


def campaign_with(server, figures, fights):
    campaign = Campaign(Group(server.http()), "zones")
    campaign.write_party()
    campaign.import_library(figures - 1)
    campaign.play_fights(fights)
    campaign.builder = f"encounters/{campaign.prepare_evening()[0]}"
    return campaign


def medians(campaigns, path_of):
    """The tables answer in turn, so a machine that drifts slows them alike."""
    seconds = [[] for _ in campaigns]
    for _ in range(ROUNDS):
        for campaign, own in zip(campaigns, seconds, strict=True):
            address = f"{campaign.here}/{path_of(campaign)}"
            started = time.perf_counter()
            campaign.http.get(address).raise_for_status()
            own.append(time.perf_counter() - started)
    return [median(own) for own in seconds]


def times(server):
    """Yields each measure, its time at the small table and at the large one, and its target."""
    campaigns = [campaign_with(server, 500, 50), campaign_with(server, 5000, 500)]
    for typed in SEARCHES:
        in_builder = medians(campaigns, lambda one, q=typed: f"{one.builder}/found?q={q}")
        yield f"Builder, 5,000 figures against 500: {typed}", *in_builder, 3
    for query in ("q=gob", "q=gobiln", "sort=-stamina", "sort=name"):
        in_library = medians(campaigns, lambda one, query=query: f"library/zones?{query}")
        yield f"Library, 5,000 figures against 500: {query}", *in_library, 3

    def after_an_edit(campaign):
        campaign.post(f"library/zones/{campaign.boss}", {"value.notes": time.time()})
        return f"{campaign.builder}/found?q=gob"

    yield "Builder, the first search after an edit", *medians(campaigns, after_an_edit), 3

    for campaign in campaigns:
        while "data-pending" in campaign.http.get(f"{campaign.here}/evening").text:
            time.sleep(0.5)
    yield "Evening, 500 played fights against 50", *medians(campaigns, lambda one: "evening"), 2
