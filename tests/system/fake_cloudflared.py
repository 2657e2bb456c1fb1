"""Stands in for `cloudflared tunnel --url URL --metrics ADDRESS`, as Cloudflare documents it.

Cloudflare's edge is a local port here, whose connections it passes on to the URL. Each start gets
the next name under `.tunnel.test`. Files in its folder make it fail, or lose its connection.

As in the real one's source, `~/.cloudflared/config.yml` is read unless `--config` names another
file, its `ingress` wins over `--url`, and so does `TUNNEL_HELLO_WORLD`. A quick tunnel takes QUIC
unless `--protocol` is given. Here `auto` never gets as far as falling back, which can take minutes.
"""

import argparse
import json
import os
import re
import signal
import socket
import socketserver
import sys
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import urlsplit


class FakeCloudflared:
    """The test's side of it. A server finds the program on `path`."""

    def __init__(self, folder, edge_port):
        self.folder = folder
        self.edge_port = edge_port
        self.path = f"{folder}{os.pathsep}{os.environ['PATH']}"
        folder.mkdir()
        (folder / "starts").touch()
        program = folder / "cloudflared"
        program.write_text(
            f'#!/bin/sh\nexec "{sys.executable}" -I "{__file__}" "{folder}" {edge_port} "$@"\n'
        )
        program.chmod(0o755)

    def process_ids(self):
        return [int(line) for line in (self.folder / "starts").read_text().split()]

    def last_run(self):
        """What it made of its arguments, its environment and its configuration."""
        return json.loads((self.folder / "last-run").read_text())

    def is_running(self):
        for process_id in self.process_ids():
            with suppress(ProcessLookupError):
                os.kill(process_id, 0)
                return True
        return False

    def crash(self):
        os.kill(self.process_ids()[-1], signal.SIGKILL)

    def set(self, fault, present=True):
        """`offline` keeps it from starting, `disconnected` from being ready, `no-udp` from QUIC."""
        if present:
            (self.folder / fault).touch()
        else:
            (self.folder / fault).unlink()


def name_at(start):
    return f"name-{start}.tunnel.test"


def log(line):
    print(f"2026-01-01T00:00:00Z {line}", file=sys.stderr, flush=True)


def pass_on(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)


class Edge(socketserver.ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True
    request_queue_size = 128

    def finish_request(self, client, address):
        with socket.create_connection(self.target) as server:
            threading.Thread(target=pass_on, args=[server, client], daemon=True).start()
            pass_on(client, server)


class Metrics(BaseHTTPRequestHandler):
    def do_GET(self):
        is_connected = not (
            self.server.is_blocked or (self.server.folder / "disconnected").exists()
        )
        status, body = {
            "/quicktunnel": (200, {"hostname": self.server.hostname}),
            "/ready": (200 if is_connected else 503, {"readyConnections": int(is_connected)}),
        }[self.path]
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *message):
        pass


def published(arguments):
    config = arguments.config.read_text() if arguments.config.exists() else ""
    if rule := re.search(r"^ingress:.*?service: (\S+)", config, re.MULTILINE | re.DOTALL):
        return rule[1]
    return "hello_world" if os.environ.get("TUNNEL_HELLO_WORLD") else arguments.url.geturl()


def say_goodbye(*signalled):
    """The real one then waits half a minute for its connections."""
    log("INF Initiating graceful shutdown due to signal terminated ...")
    log('ERR Connection terminated error="context canceled" connIndex=0')


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("edge_port", type=int)
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--url", type=urlsplit, required=True)
    parser.add_argument("--metrics", required=True)
    parser.add_argument("--config", type=Path, default=Path.home() / ".cloudflared/config.yml")
    parser.add_argument("--protocol", choices=["auto", "http2", "quic"], default="quic")
    parser.add_argument("--proxy-keepalive-timeout", default="90s")
    arguments = parser.parse_args()
    signal.signal(signal.SIGTERM, say_goodbye)
    run = {"publishes": published(arguments), "idle": arguments.proxy_keepalive_timeout}
    (arguments.folder / "last-run").write_text(json.dumps(run))
    with (arguments.folder / "starts").open("r+") as starts:
        hostname = name_at(len(starts.readlines()) + 1)
        print(os.getpid(), file=starts)

    log("INF Thank you for trying this. Its terms are at https://terms.test/website-terms/")
    if (arguments.folder / "offline").exists():
        sys.exit("failed to request quick Tunnel: no such host")
    log(f"INF |  https://{hostname}  |")
    log(f"ERR Request failed dest=https://{hostname}/s/somebodys-key")
    is_blocked = (arguments.folder / "no-udp").exists() and arguments.protocol != "http2"
    if is_blocked:
        log('ERR Failed to dial a quic connection error="timeout: no recent network activity"')
        log("INF Retrying connection in up to 2s connIndex=0")
    edge = Edge(("127.0.0.1", arguments.edge_port), None)
    edge.target = arguments.url.hostname, arguments.url.port
    threading.Thread(target=edge.serve_forever, daemon=True).start()
    host, _, port = arguments.metrics.partition(":")
    metrics = HTTPServer((host, int(port)), Metrics)
    metrics.folder, metrics.hostname, metrics.is_blocked = arguments.folder, hostname, is_blocked
    metrics.serve_forever()


if __name__ == "__main__":
    main()
