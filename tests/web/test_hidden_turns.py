"""I5: twin tables that differ only in a hidden figure look the same, wherever it stands."""

import pytest
from django.test import Client

from tests.cast import Group
from tests.web.channels import Feed
from tests.web.test_secrets import everything_seen


def two_rounds(discord, lurking_at):
    """All that Anna, the television and the channel get. The GM is slow to play the hidden."""
    group = Group(Client())
    feed = Feed(discord, group, pings=True)
    gm = group.gm
    gm.start("initiative")
    gm.answer("add_figures", name="Ada", seat=group.anna.seat, result=20)
    gm.answer("add_figures", name="Bo", seat=group.ben.seat, result=10)
    if lurking_at:
        gm.answer("add_figures", name="Lurker", result=lurking_at, hidden=True)
    gm.answer("begin")
    seen = []
    for player in (group.anna, group.ben, group.anna):
        player.answer("end_turn")
        feed.deliver()
        seen.append((everything_seen(group), list(feed.channel.contents)))
        if gm.required()[0]["seat"] == "gm":
            gm.answer("end_turn", "Lurker")
    return seen


@pytest.mark.slow
@pytest.mark.parametrize("lurking_at", [15, 5], ids=["between players", "last in the round"])
def test_a_hidden_turn_shows_on_no_screen_and_in_no_channel(discord, lurking_at):
    assert two_rounds(discord, lurking_at) == two_rounds(discord, None)
