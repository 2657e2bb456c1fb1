"""Has a test's server put a listener for errors at the top of each page.

WebKit's driver can neither read the console nor run a script before the page's own.
"""

from django.conf import settings
from django.core.handlers.base import BaseHandler
from django.http import HttpResponse

# A file, since the CSP forbids inline scripts. Its list is stored, to outlast a change of page.
ADDRESS = "/error-listener.js"
SCRIPT = """{
  sessionStorage.errors ??= "[]";
  const note = (text) => {
    sessionStorage.errors = JSON.stringify([...JSON.parse(sessionStorage.errors), String(text)]);
  };
  addEventListener("error", ({ message, target }) => {
    note(message ?? `${target.src ?? target.href} was not loaded`);
  }, true);
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  addEventListener("securitypolicyviolation", (event) => note(`CSP: ${event.violatedDirective}`));
}"""


def middleware(get_response):
    def with_listener(request):
        if request.path == ADDRESS:
            return HttpResponse(SCRIPT, content_type="text/javascript")
        response = get_response(request)
        if not response.streaming and response.get("Content-Type", "").startswith("text/html"):
            head = f'<head><script src="{ADDRESS}"></script>'.encode()
            response.content = response.content.replace(b"<head>", head, 1)
        return response

    return with_listener


def install():
    """The settings exist only once the command has read its arguments, so this waits for them."""
    load = BaseHandler.load_middleware

    def load_with_listener(handler, **options):
        settings.MIDDLEWARE = [*settings.MIDDLEWARE, f"{__name__}.middleware"]
        load(handler, **options)

    BaseHandler.load_middleware = load_with_listener
