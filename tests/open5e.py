"""A stand-in on loopback for `GET /v2/creatures/` of Open5e, with invented creatures.

It follows the source of open5e/open5e-api: the creature view with its filter and its `exclude`,
and Django REST framework's pages. It has not been compared with the real service.
"""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

NOWHERE = "http://127.0.0.1:0"
"""Where tests without a stand-in look for Open5e. Nothing can listen on this port."""

_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_LONGEST_HANG = 120


def creature(number, document="srd-2024"):
    """The Bog Lurker of this number has 10 hit points more than that."""
    bite = {
        "name": "Bite",
        "desc": "Melee Attack Roll: +5, reach 5 ft. Hit: 7 (1d8 + 3) Piercing damage.",
        "action_type": "ACTION",
        "order_in_statblock": 0,
        "attacks": [],
        "legendary_action_cost": None,
        "limited_to_form": None,
        "usage_limits": None,
    }
    defences = {}
    for kind in ("immunities", "resistances", "vulnerabilities"):
        defences |= {f"damage_{kind}": [], f"damage_{kind}_display": ""}
    return {
        "key": f"{document}_bog-lurker-{number:04}",
        "name": f"Bog Lurker {number}",
        "document": {"key": document, "name": "A Book of Bogs"},
        "size": {"key": "medium", "name": "Medium"},
        "type": {"key": "monstrosity", "name": "Monstrosity"},
        "alignment": "unaligned",
        "armor_class": 14,
        "armor_detail": "",
        "hit_points": 10 + number,
        "hit_dice": None,
        "initiative_bonus": 3,
        "challenge_rating": 1.0,
        "experience_points": 200,
        "speed": {"walk": 30, "swim": 20, "unit": "feet"},
        "ability_scores": dict.fromkeys(_ABILITIES, 16),
        "modifiers": dict.fromkeys(_ABILITIES, 3),
        "saving_throws": {"dexterity": 5},
        "skill_bonuses": {"stealth": 5},
        "passive_perception": 13,
        "languages": {"as_string": "", "data": []},
        "resistances_and_immunities": defences,
        "traits": [{"name": "Mud Skin", "desc": 'It\'s "hard" to see in <mud> & 1½ ft. of fog.'}],
        "actions": [bite],
        "environments": [{"key": "swamp", "name": "Swamp"}],
    }


class Open5e(ThreadingHTTPServer):
    """`faults` has, by a page's number, a function that gets the handler and the right reply."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.creatures = [creature(number) for number in range(120)]
        self.creatures += [creature(number, "srd-2014") for number in range(118, 121)]
        self.creatures.append(creature(500, "another-book"))
        self.requests = []
        self.faults = {}
        self.released = threading.Event()
        """Set it, and requests that hang go on."""
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def page(self, query):
        """None past the last one."""
        number, size = int(query.get("page", 1)), int(query.get("limit", 50))
        listed = sorted(self.creatures, key=lambda one: one["key"])
        if "document__key" in query:
            listed = [one for one in listed if one["document"]["key"] == query["document__key"]]
        excluded = query.get("exclude", "").split(",")
        results = []
        for one in listed[(number - 1) * size : number * size]:
            results.append({key: value for key, value in one.items() if key not in excluded})
        if number > 1 and not results:
            return None

        def link(to):
            return f"{self.url}/v2/creatures/?{urlencode(query | {'page': to})}"

        return {
            "count": len(listed),
            "next": link(number + 1) if number * size < len(listed) else None,
            "previous": link(number - 1) if number > 1 else None,
            "results": results,
        }

    def handle_error(self, request, client_address):
        """A client that has given up is gone when the answer comes."""

    def __exit__(self, *error):
        self.released.set()
        self.shutdown()
        super().__exit__(*error)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        self.server.requests.append(query)
        page = self.server.page(query)
        if fault := self.server.faults.get(int(query.get("page", 1))):
            fault(self, page)
        elif url.path != "/v2/creatures/":
            self.answer(b"<h1>Not Found</h1>", 404)
        elif page is None:
            self.answer({"detail": "Invalid page."}, 404)
        else:
            self.answer(page)

    def answer(self, content, status=200, headers=None):
        body = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


def answers(content, status=200, headers=None):
    return lambda handler, page: handler.answer(content, status, headers)


def changes(**values):
    return lambda handler, page: handler.answer(page | values)


def changes_a_creature(**values):
    def fault(handler, page):
        page["results"][0] |= values
        handler.answer(page)

    return fault


def hangs(handler, page):
    handler.server.released.wait(_LONGEST_HANG)
    handler.answer(page)


def drips(handler, page):
    """Its headers take minutes, though it is never silent for long."""
    handler.wfile.write(b"HTTP/1.0 200 OK\r\nX-Slow: ")
    for _ in range(20 * _LONGEST_HANG):
        if handler.server.released.wait(0.05):
            return
        handler.wfile.write(b"z")


def hangs_up(handler, page):
    handler.close_connection = True


def breaks_off(handler, page):
    body = json.dumps(page).encode()
    handler.answer(body[:1000], headers={"Content-Length": len(body)})
