"""A relay on loopback that behaves like a phone's link: 40 ms each way, and 1.6 Mbit/s."""

import asyncio
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from statistics import median

from tests.server import free_port

DELAY_SECONDS = 0.040
BYTES_PER_SECOND = 1_600_000 / 8


@contextmanager
def relay_to(upstream_port):
    """Yields its port. It is a process of its own, so that the caller cannot hold it up."""
    port = free_port()
    command = [sys.executable, "-m", __name__, str(port), str(upstream_port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as relay:
        try:
            relay.stdout.readline()
            yield port
        finally:
            relay.terminate()


def bare_round_trip():
    """The median time of one byte there and back, in seconds."""
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        relay_to(listener.getsockname()[1]) as port,
        socket.create_connection(("127.0.0.1", port)) as near,
        listener.accept()[0] as far,
    ):
        times = []
        for _ in range(15):
            start = time.perf_counter()
            near.send(b"?")
            far.send(far.recv(1))
            near.recv(1)
            times.append(time.perf_counter() - start)
    return median(times)


async def _carry(reader, writer):
    loop = asyncio.get_running_loop()
    free_at = 0
    with suppress(OSError):
        while data := await reader.read(1460):
            free_at = max(free_at, loop.time()) + len(data) / BYTES_PER_SECOND
            loop.call_at(free_at + DELAY_SECONDS, writer.write, data)
    loop.call_at(max(free_at, loop.time()) + 2 * DELAY_SECONDS, writer.close)


async def _serve(port, upstream_port):
    async def join(near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", upstream_port)
        await asyncio.gather(_carry(near_reader, far_writer), _carry(far_reader, near_writer))

    server = await asyncio.start_server(join, "127.0.0.1", port)
    print(flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(_serve(*map(int, sys.argv[1:])))
