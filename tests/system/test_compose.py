"""compose.yaml and the Dockerfile, as far as they go without a container engine."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from combat.site import environment
from tests.cast import Person, call
from tests.server import KAMPFTISCH, ROOT, Server, missing, outside_environment
from tests.system.programs import Caddy
from tests.system.watching import Watcher, play_on

DOMAIN = "table.test"
APP_PORT = "8000"


@pytest.fixture(scope="module")
def compose():
    for command in (["docker", "compose"], ["docker-compose"]):
        if shutil.which(command[0]):
            version = subprocess.run([*command, "version"], capture_output=True, text=True)
            # Version 1, which Debian 12 has, calls itself docker-compose.
            if "Docker Compose" in version.stdout:
                return command
    return missing("Docker Compose", "Install Docker's, or conda-forge's docker-compose.")


@pytest.fixture
def resolve(compose, tmp_path):
    """What Compose makes of the file, given these lines in .env."""

    def services(*lines, options=()):
        (tmp_path / ".env").write_text("\n".join(lines))
        where = ["--file", ROOT / "compose.yaml", "--project-directory", tmp_path]
        done = subprocess.run(
            [*compose, *where, *options, "config", "--format", "json"],
            env={name: outside_environment().get(name, "") for name in ("HOME", "PATH")},
            capture_output=True,
            text=True,
        )
        if done.returncode or done.stderr:
            raise ValueError(done.stderr)
        return json.loads(done.stdout)["services"]

    return services


def instruction(name):
    """The last of its kind in the Dockerfile."""
    joined = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
    return re.findall(rf"^{name} (.*)", joined, re.MULTILINE)[-1]


def command_in(name, port):
    """The list in an instruction, with another port."""
    listed = instruction(name)
    assert APP_PORT in listed
    return json.loads(listed[listed.index("[") :].replace(APP_PORT, str(port)))


def mounts(service):
    return {volume["target"]: volume["source"] for volume in service["volumes"]}


def test_without_a_domain_compose_says_what_to_write(resolve):
    with pytest.raises(ValueError, match=r"put DOMAIN=\S+ into the file \.env"):
        resolve()


def test_a_domain_gives_the_app_on_sqlite_behind_the_caddyfile_that_is_tested(resolve, tmp_path):
    services = resolve(f"DOMAIN={DOMAIN}")

    assert set(services) == {"app", "caddy"}
    app, caddy = services["app"], services["caddy"]
    assert app["environment"]["DATABASE_URL"] == app["environment"]["REDIS_URL"] == ""
    assert f"KAMPFTISCH_DATA_DIR={instruction('VOLUME')} " in instruction("ENV")
    assert mounts(app)[instruction("VOLUME")] == "data"
    assert Path(mounts(caddy)["/etc/caddy/Caddyfile"]) == tmp_path / "deploy" / "Caddyfile"
    assert caddy["environment"]["UPSTREAMS"] == f"app:{APP_PORT}"
    placeholders = re.findall(r"\{\$(\w+)", (ROOT / "deploy" / "Caddyfile").read_text())
    assert set(caddy["environment"]) == set(placeholders)


def test_one_more_line_adds_postgresql_and_redis_and_still_only_caddy_has_ports(
    resolve, monkeypatch, tmp_path
):
    services = resolve(f"DOMAIN={DOMAIN}", "COMPOSE_PROFILES=postgres")

    assert set(services) == {"app", "caddy", "postgres", "redis"}
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]
    app, postgres = services["app"], services["postgres"]
    assert app["environment"]["REDIS_URL"] == "redis://redis:6379"
    monkeypatch.setenv("DATABASE_URL", app["environment"]["DATABASE_URL"])
    database = environment.database(tmp_path)
    assert database["NAME"] == database["USER"] == postgres["environment"]["POSTGRES_USER"]
    assert mounts(app)[database["HOST"]] == mounts(postgres)[database["HOST"]]
    assert postgres["network_mode"] == "none"


def test_the_option_for_a_profile_which_would_leave_the_app_on_sqlite_is_refused(resolve):
    with pytest.raises(ValueError, match="COMPOSE_PROFILES=postgres into"):
        resolve(f"DOMAIN={DOMAIN}", options=["--profile", "postgres"])


def test_what_compose_would_start_plays_over_https_counts_each_visitor_and_stops(resolve, tmp_path):
    services = resolve(
        f"DOMAIN={DOMAIN}", "KAMPFTISCH_TABLE_PASSWORD=sesame", "KAMPFTISCH_TABLES_PER_HOUR=1"
    )
    assert not services["app"].get("command")
    assert not services["app"].get("entrypoint")
    env = services["app"]["environment"] | {"KAMPFTISCH_DATA_DIR": tmp_path / "data"}
    app = Server(tmp_path / "data", **env)
    program, *words = command_in("CMD", app.port)
    assert program == "kampftisch"
    app.command = [*KAMPFTISCH, *words]
    caddy = Caddy(services["caddy"]["environment"]["DOMAIN"]).before(app.port)

    def is_healthy():
        _, *words = command_in("HEALTHCHECK", app.port)
        return subprocess.run([sys.executable, *words], capture_output=True).returncode == 0

    def open_table(http, password="sesame"):
        return call(http, "POST", "/tables", {"name": "Friday", "password": password})

    with app, caddy, caddy.http(DOMAIN) as http, caddy.http(DOMAIN, "127.0.0.2") as neighbour:
        assert is_healthy()
        opened = open_table(http).body
        assert opened["link"].startswith(f"https://{DOMAIN}/s/")
        http.headers["X-Forwarded-For"] = "198.51.100.7"
        assert open_table(http).status == 429
        assert open_table(neighbour, "barley").status == 403
        assert open_table(neighbour).status == 201

        gm = Person(http, opened["code"], "gm", opened["key"])
        site = SimpleNamespace(url=caddy.url(DOMAIN))
        with Watcher(site, gm, sock=caddy.connect(), ssl=caddy.trust) as screen:
            assert screen.reaches(play_on(gm))
            app.process.terminate()
            assert app.process.wait(60) == 0
        assert not is_healthy()
    assert "Traceback" not in app.log.read_text()
