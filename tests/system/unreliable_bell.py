"""Imported before `kampftisch serve`: notifications get lost, come twice, or come late.

Each heartbeat of a table also prints that table's code.
"""

import random

from combat.live.doorbell import Doorbell

chance = random.Random(3)
deliver, subscribe = Doorbell._deliver, Doorbell.subscribe
FATES = {"lost": [], "repeated": [0, 0, 0.05], "late": [0.3], "very late": [2.5]}


def deliver_unreliably(self, code, version):
    fate = chance.choice(list(FATES))
    print(f"ring {fate}", flush=True)
    for delay in FATES[fate]:
        self.loop.call_later(delay, deliver, self, code, version)


def subscribe_aloud(self, code, listener):
    print(f"heartbeat {code}", flush=True)
    subscribe(self, code, listener)


Doorbell._deliver, Doorbell.subscribe = deliver_unreliably, subscribe_aloud
