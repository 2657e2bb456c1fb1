"""Only the check is called here. None of these addresses is ever stored or sent to."""

import pytest

from combat.discord.addresses import checked_address, checked_user_id
from rules.basics.text import Refusal
from tests.discord import ANNA

TOKEN = "made-up_Token" * 5
HOOK = f"webhooks/223704706495545344/{TOKEN}"


@pytest.mark.parametrize(
    ("pasted", "host", "thread"),
    [
        (f"https://discord.com/api/{HOOK}", "discord.com", ""),
        (f" https://Discord.com:443/api/v10/{HOOK}/\n", "discord.com", ""),
        (f"https://discordapp.com/api/v6/{HOOK}?wait=false", "discordapp.com", ""),
        (f"https://ptb.discord.com/api/{HOOK}", "ptb.discord.com", ""),
        (f"https://canary.discordapp.com/api/{HOOK}#x", "canary.discordapp.com", ""),
        (f"https://discord.com/api/{HOOK}?thread_id={ANNA}", "discord.com", f"&thread_id={ANNA}"),
    ],
)
def test_the_forms_that_discord_hands_out_are_taken(pasted, host, thread):
    address = checked_address(pasted)
    assert address.url == f"https://{host}/api/v10/{HOOK}?wait=true{thread}"
    assert TOKEN not in repr(address)


@pytest.mark.parametrize(
    "pasted",
    [
        "",
        "https://[",
        f"discord.com/api/{HOOK}",
        f"http://discord.com/api/{HOOK}",
        f"https://discord.com:8443/api/{HOOK}",
        f"https://anna@discord.com/api/{HOOK}",
        f"https://discord.com@other.invalid/api/{HOOK}",
        f"https://other.invalid\\.discord.com/api/{HOOK}",
        f"https://discord.com.other.invalid/api/{HOOK}",
        f"https://cdn.discord.com/api/{HOOK}",
        f"https://127.0.0.1/api/{HOOK}",
        f"https://discord.com/api/{HOOK}/github",
        f"https://discord.com/api/{HOOK}/../../users",
        f"https://discord.com/api/{HOOK}?thread_id=general",
        "https://discord.com/channels/223704706495545344/223704706495545345",
    ],
)
def test_any_other_address_is_refused_without_being_repeated(pasted):
    with pytest.raises(Refusal) as refused:
        checked_address(pasted)
    assert refused.value.field == "address"
    assert TOKEN not in repr(refused.value)


@pytest.mark.parametrize(
    ("origin", "is_taken"),
    [
        ("https://relay.invalid", True),
        ("https://relay.invalid:8443", False),
        ("http://relay.invalid", False),
        ("https://other.invalid:8443", True),
        ("https://other.invalid", False),
        ("http://127.0.0.1:9000", True),
        ("http://127.0.0.1:9001", False),
        ("http://anna@127.0.0.1:9000", False),
        ("http://[::1]:9000", True),
    ],
)
def test_the_operator_can_name_hosts_and_only_loopback_may_go_without_tls(
    settings, origin, is_taken
):
    settings.DISCORD_HOSTS = ["relay.invalid", "other.invalid:8443", "127.0.0.1:9000", "[::1]:9000"]
    if is_taken:
        assert checked_address(f"{origin}/api/{HOOK}").url.startswith(f"{origin}/api/")
    else:
        with pytest.raises(Refusal):
            checked_address(f"{origin}/api/{HOOK}")


@pytest.mark.parametrize("typed", [ANNA, f" {ANNA}\u200e ", f"<@{ANNA}>", f"<@!{ANNA}>"])
def test_a_user_id_is_read_as_it_is_copied(typed):
    assert checked_user_id(typed) == ANNA


@pytest.mark.parametrize("typed", ["anna#1234", "1234", f"<@&{ANNA}>", "9" * 20, f"{ANNA} {ANNA}"])
def test_anything_else_is_no_user_id(typed):
    with pytest.raises(Refusal):
        checked_user_id(typed)
