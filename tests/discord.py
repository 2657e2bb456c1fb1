"""A stand-in on loopback for Discord's "Execute Webhook".

It follows the webhook, message, rate limit and status code pages of Discord's developer
documentation. It has not been compared with the real service.
"""

import json
import math
import re
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

ANNA, BEN = "80351110224678912", "165511591545143296"

UNKNOWN_WEBHOOK = 404, {"message": "Unknown Webhook", "code": 10015}, {}
INVALID_TOKEN = 401, {"message": "Invalid Webhook Token", "code": 50027}, {}
INVALID_BODY = 400, {"message": "Invalid Form Body", "code": 50035}, {}
FORUM = 400, {"message": "Forum channels need a thread_name or thread_id", "code": 220001}, {}
BAD_GATEWAY = 502, "<html>Bad gateway</html>", {}

_ROUTE = re.compile(r"/api/v10/webhooks/(\d+)/([\w-]+)")
_LONGEST_HANG = 120


def rate_limited(seconds, scope="user"):
    is_global = scope == "global"
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": is_global}
    headers = {"Retry-After": math.ceil(seconds), "X-RateLimit-Scope": scope}
    return 429, body, headers | ({"X-RateLimit-Global": "true"} if is_global else {})


class Channel:
    """A webhook. `requests` has the text of all that came, and `messages` what was taken.

    Each of `next_answers` is given once. A `limit` is so many requests in so many seconds.
    """

    def __init__(self, host, webhook_id):
        self.token = secrets.token_urlsafe(51)
        self.url = f"http://{host}/api/webhooks/{webhook_id}/{self.token}"
        self.requests = []
        self.messages = []
        self.next_answers = []
        self.deleted = False
        self.limit = None
        self.times_limited = 0
        self.answering = threading.Event()
        """Clear it, and requests hang until it is set again."""
        self.answering.set()
        self._bucket = 0, 0

    @property
    def contents(self):
        return [message["content"] for message in self.messages]

    @property
    def text(self):
        return "\n".join(self.contents)

    def execute(self, token, query, headers, body):
        self.requests.append(f"{headers}{body}")
        self.answering.wait(_LONGEST_HANG)
        if self.deleted:
            return UNKNOWN_WEBHOOK
        if token != self.token:
            return INVALID_TOKEN
        if self.next_answers:
            return self.next_answers.pop(0)
        if not re.fullmatch(r"DiscordBot \(.+, .+\).*", headers["User-Agent"]):
            return 403, "<html>Blocked</html>", {}
        if headers["Content-Type"] != "application/json" or not _is_valid(json.loads(body)):
            return INVALID_BODY
        wait, limit_headers = self._spend()
        if wait:
            self.times_limited += 1
            status, reason, retry_headers = rate_limited(wait)
            return status, reason, retry_headers | limit_headers
        message = json.loads(body) | {"thread_id": query.get("thread_id", [None])[0]}
        self.messages.append(message)
        if query.get("wait") == ["true"]:
            return 200, {"id": str(len(self.messages)), **message}, limit_headers
        return 204, "", limit_headers

    def _spend(self):
        if self.limit is None:
            return 0, {}
        most, seconds = self.limit
        now = time.time()
        reset, used = self._bucket if now < self._bucket[0] else (now + seconds, 0)
        self._bucket = reset, used + 1
        left = math.ceil((reset - now) * 1000) / 1000
        headers = {
            "X-RateLimit-Limit": most,
            "X-RateLimit-Remaining": max(0, most - used - 1),
            "X-RateLimit-Reset": reset,
            "X-RateLimit-Reset-After": left,
            "X-RateLimit-Bucket": "abcd1234",
        }
        return (left if used >= most else 0), headers


def _is_valid(message):
    allowed = message.get("allowed_mentions", {})
    users = allowed.get("users", [])
    is_ambiguous = users and "users" in allowed.get("parse", [])
    return (
        0 < len(message.get("content", "").strip()) <= 2000
        and len(users) <= 100
        and not is_ambiguous
    )


def pinged(message):
    """Whom Discord would notify. Unless told otherwise, a webhook notifies every user it names."""
    named = re.findall(r"<@!?(\d+)>", message["content"])
    allowed = message.get("allowed_mentions", {"parse": ["users"]})
    if "users" in allowed.get("parse", []):
        return named
    return [user for user in named if user in allowed.get("users", [])]


class Discord(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_address[1]}"
        self.channels = {}
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def channel(self):
        webhook_id = str(223704706495545344 + len(self.channels))
        self.channels[webhook_id] = Channel(self.host, webhook_id)
        return self.channels[webhook_id]

    def handle_error(self, request, client_address):
        """A client that has given up on a hanging request is gone when the answer comes."""

    def __exit__(self, *error):
        for channel in self.channels.values():
            channel.answering.set()
        self.shutdown()
        super().__exit__(*error)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        route = _ROUTE.fullmatch(url.path)
        status, content, headers = UNKNOWN_WEBHOOK
        if route and route[1] in self.server.channels:
            channel = self.server.channels[route[1]]
            query = parse_qs(url.query)
            status, content, headers = channel.execute(route[2], query, self.headers, body)
        is_html = isinstance(content, str)
        encoded = (content if is_html else json.dumps(content)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if is_html else "application/json")
        for name, value in {"Content-Length": len(encoded), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(encoded)

    def log_message(self, *arguments):
        pass
