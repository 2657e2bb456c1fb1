"""The floor: a bare Channels consumer on Daphne that passes a short message to 7 sockets."""

import subprocess
import sys
import time
from contextlib import AsyncExitStack
from statistics import median

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from websockets.asyncio.client import connect

from tests.server import free_port

SOCKETS = 7


class Broadcast(AsyncWebsocketConsumer):
    groups = ["all"]

    async def receive(self, text_data):
        await self.channel_layer.group_send("all", {"type": "say", "text": text_data})

    async def say(self, message):
        await self.send(message["text"])


async def measure(rounds=600):
    """The median time from sending to the last socket having it, in seconds."""
    port = free_port()
    command = [sys.executable, "-m", "tests.benchmarks.floor", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            server.stdout.readline()
            async with AsyncExitStack() as stack:
                opening = (connect(f"ws://127.0.0.1:{port}", proxy=None) for _ in range(SOCKETS))
                sockets = [await stack.enter_async_context(one) for one in opening]
                times = []
                for _ in range(rounds):
                    start = time.perf_counter()
                    await sockets[0].send("changed")
                    for socket in sockets:
                        await socket.recv()
                    times.append(time.perf_counter() - start)
                return median(times)
        finally:
            server.terminate()


if __name__ == "__main__":
    from daphne.server import Server

    layers = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    settings.configure(CHANNEL_LAYERS=layers)
    endpoint = f"tcp:port={sys.argv[1]}:interface=127.0.0.1"
    Server(Broadcast.as_asgi(), [endpoint], ready_callable=lambda: print(flush=True)).run()
