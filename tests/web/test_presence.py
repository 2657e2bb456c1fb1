"""Who is online, as the heartbeat keeps it for many tables at once."""

from datetime import timedelta

from django.test import Client
from django.utils import timezone

from combat.models import Seat
from combat.services import presence
from tests.cast import Group


def test_a_heartbeat_reads_many_tables_in_one_query(group, django_assert_num_queries):
    other = Group(Client())
    here = {group.code: {"gm", "s1"}, other.code: {"s2"}}
    statuses = {code: presence.check_in(code, seats) for code, seats in here.items()}
    assert [status.online for status in statuses.values()] == list(here.values())
    with django_assert_num_queries(1):
        assert presence.heartbeat(here | {"GONE": {"gm"}}) == statuses


def test_a_heartbeat_extends_the_leases_of_those_who_are_here(group):
    presence.check_in(group.code, {"s1", "s2"})
    soon = timezone.now() + timedelta(seconds=30)
    Seat.objects.filter(ident__in=["s1", "s2"]).update(present_until=soon)
    presence.heartbeat({group.code: {"s1"}})
    assert [seat.ident for seat in Seat.objects.filter(present_until__gt=soon)] == ["s1"]


def test_a_heartbeat_that_comes_late_does_not_bring_back_who_has_left(group):
    presence.check_in(group.code, {"s1", "s2"})
    presence.check_in(group.code, {"s2"}, left={"s1"})
    presence.heartbeat({group.code: {"s1", "s2"}})
    assert presence.check_in(group.code, ()).online == {"s2"}
