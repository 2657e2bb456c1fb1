"""A relay on loopback that counts every byte a server sends: headers, bodies and socket frames."""

import select
import socket
import socketserver
import threading
from contextlib import suppress


class Counter(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, upstream_port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.upstream_port = upstream_port
        self.port = self.server_address[1]
        self.chunks = []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    @property
    def received(self):
        return sum(self.chunks)

    def __exit__(self, *error):
        self.shutdown()
        super().__exit__(*error)


class _Relay(socketserver.BaseRequestHandler):
    def handle(self):
        address = ("127.0.0.1", self.server.upstream_port)
        with suppress(OSError), socket.create_connection(address) as upstream:
            other = {self.request: upstream, upstream: self.request}
            while ready := select.select(list(other), [], [], 30)[0]:
                if not (data := ready[0].recv(65536)):
                    return
                if ready[0] is upstream:
                    self.server.chunks.append(len(data))
                other[ready[0]].sendall(data)
