"""PostgreSQL, Redis, nginx and Caddy, each started on loopback in a folder of its own."""

import itertools
import os
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
from pathlib import Path

import httpx
import psycopg

from tests.server import ROOT, free_port, listens, missing, wait_until


def program(name, package):
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    path = os.pathsep.join([os.environ["PATH"], "/usr/sbin", *map(str, debian)])
    return shutil.which(name, path=path) or missing(name, f"Install it: apt install {package}")


def make_certificate(folder, user=None):
    """Writes privkey.pem, and fullchain.pem for 127.0.0.1."""
    request = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test"
        " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    )
    command = [program("openssl", "openssl"), *request.split()]
    subprocess.run(command, cwd=folder, user=user, check=True, capture_output=True)


class Program:
    stop_signal = "SIGTERM"
    user = None
    env = None

    def __init__(self):
        self.port = free_port()
        self.process = None

    def __enter__(self):
        # Not pytest's folder, which other users cannot enter.
        self._temporary = tempfile.TemporaryDirectory(prefix="kampftisch-")
        self.folder = Path(self._temporary.name)
        self.log = self.folder / "output.log"
        try:
            self.command = self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.stop()
        self._temporary.cleanup()

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, stdout=log, stderr=log, cwd=self.folder, user=self.user, env=self.env
            )

        def started():
            assert self.process.poll() is None, self.log.read_text()
            return self.ready()

        wait_until(started, f"{type(self).__name__} to start")

    def stop(self):
        if self.process:
            self.process.send_signal(signal.Signals[self.stop_signal])
            self.process.wait(60)

    def ready(self):
        return listens(self.port)


class PostgreSQL(Program):
    # As in a crash: no goodbye to clients, and recovery on the next start.
    stop_signal = "SIGQUIT"
    _numbers = itertools.count()

    def prepare(self):
        initdb = Path(program("initdb", "postgresql")).resolve()
        if os.geteuid() == 0:
            self.user = "nobody"
            shutil.chown(self.folder, self.user)
        subprocess.run(
            [initdb, "data", "--auth=trust", "--username=test", "-EUTF8", "--no-locale", "-N"],
            cwd=self.folder,
            user=self.user,
            check=True,
            stdout=subprocess.DEVNULL,
        )
        listening = ["-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        return [initdb.with_name("postgres"), "-D", "data", "-F", *listening]

    def url(self, name="postgres"):
        return f"postgres://test@127.0.0.1:{self.port}/{name}"

    def ready(self):
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self, options=""):
        name = f"kampftisch_{next(self._numbers)}"
        with psycopg.connect(self.url(), autocommit=True) as database:
            database.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)


class PostgreSQLWithTLS(PostgreSQL):
    """It takes plain connections as well, as Debian's does."""

    def prepare(self):
        command = super().prepare()
        make_certificate(self.folder / "data", self.user)
        return [*command, "--ssl=on", "--ssl-cert-file=fullchain.pem", "--ssl-key-file=privkey.pem"]


class Redis(Program):
    stop_signal = "SIGKILL"

    def prepare(self):
        self.url = f"redis://127.0.0.1:{self.port}"
        server = program("redis-server", "redis-server")
        return [server, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]


class Nginx(Program):
    """Runs deploy/nginx.conf, with only its ports, its name and its certificate changed."""

    def __init__(self):
        super().__init__()
        self.plain_port = free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.upstream = ()

    def before(self, first, second):
        self.upstream = first.port, second.port
        return self

    def prepare(self):
        nginx = program("nginx", "nginx")
        make_certificate(self.folder)
        self.trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        site = (ROOT / "deploy" / "nginx.conf").read_text()
        for deployed, here in {
            "127.0.0.1:8001 ": f"127.0.0.1:{self.upstream[0]} ",
            "127.0.0.1:8002 ": f"127.0.0.1:{self.upstream[1]} ",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "listen [::]": "# listen [::]",
            "/etc/letsencrypt/live/kampftisch.example.org": str(self.folder),
            "kampftisch.example.org": "127.0.0.1",
        }.items():
            assert deployed in site
            site = site.replace(deployed, here)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        temporary = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log stderr warn; events {}"
            f"http {{ access_log access.log; {temporary}\n{site} }}"
        )
        return [nginx, "-p", self.folder, "-c", "nginx.conf", "-e", "stderr"]

    def http(self):
        return httpx.Client(base_url=self.url, verify=self.trust, timeout=30, trust_env=False)

    def logs(self):
        return self.log.read_text() + (self.folder / "access.log").read_text()


class Caddy(Program):
    """Runs deploy/Caddyfile as it is, on loopback and with a certificate authority of its own.

    `Caddy("table.test", "*.tunnel.test").before(server.port)`. No name has to resolve.
    """

    def __init__(self, *names):
        super().__init__()
        self.names = names
        self.plain_port = free_port()
        self.upstream = ()

    def before(self, *ports):
        self.upstream = ports
        return self

    def prepare(self):
        options = [
            "default_bind 127.0.0.1",
            f"http_port {self.plain_port}",
            f"https_port {self.port}",
            # With these two, Caddy asks nobody for a certificate, and leaves the system alone.
            "local_certs",
            "skip_install_trust",
        ]
        self.env = {
            "HOME": str(self.folder),
            "XDG_CONFIG_HOME": str(self.folder),
            "XDG_DATA_HOME": str(self.folder),
            "DOMAIN": " ".join(self.names),
            "UPSTREAMS": " ".join(f"127.0.0.1:{port}" for port in self.upstream),
            "CADDY_OPTIONS": "\n".join(options),
        }
        self.root_certificate = self.folder / "caddy/pki/authorities/local/root.crt"
        return [program("caddy", "caddy"), "run", "--config", ROOT / "deploy" / "Caddyfile"]

    def ready(self):
        """Caddy listens before it has made its certificates."""
        try:
            self.trust = ssl.create_default_context(cafile=self.root_certificate)
            for name in self.names:
                with self.connect() as plain:
                    self.trust.wrap_socket(plain, server_hostname=name.replace("*", "any")).close()
        except OSError:
            return False
        return True

    def url(self, name):
        return f"https://{name}:{self.port}"

    def connect(self):
        """A connection without TLS yet, as `websockets` takes it for `sock`."""
        return socket.create_connection(("127.0.0.1", self.port))

    def http(self, name, source="127.0.0.1"):
        """A client for one of the names. Another `source` on loopback is another visitor."""
        transport = _ToLoopback(self.port, verify=self.trust, local_address=source)
        return httpx.Client(
            base_url=self.url(name), transport=transport, timeout=30, trust_env=False
        )


class _ToLoopback(httpx.HTTPTransport):
    """Sends every request to one port here. TLS, the Host header and cookies keep its name."""

    def __init__(self, port, **options):
        super().__init__(**options)
        self.port = port

    def handle_request(self, request):
        here = httpx.Request(
            request.method,
            request.url.copy_with(host="127.0.0.1", port=self.port),
            headers=request.headers,
            stream=request.stream,
            extensions=request.extensions | {"sni_hostname": request.url.host},
        )
        return super().handle_request(here)
