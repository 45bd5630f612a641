"""The door: only the routes that the demo needs, and only requests of a sensible size.

Gradio also has routes that serve files, take uploads and proxy, so ours are listed, not theirs.
"""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from revdict_demo.errors import public_message, refusal

MAX_URL_BYTES = 16_000
MAX_BODY_BYTES = 64_000

_ROUTES = re.compile(
    r"/(?:|words|sug|health|config|theme\.css|favicon\.ico|manifest\.json|robots\.txt"
    r"|(?:assets|static|svelte)(?:/\w[\w.@-]*)+"
    r"|gradio_api/(?:info|app_id|openapi\.json|cancel|reset|queue/(?:join|data)|heartbeat/[\w-]+"
    r"|(?:run|call|call/v2)/\w+(?:/\w+)?|mcp(?:/(?:sse|schema|messages|http))?))/?"
)
# Gradio's own scripts need the two unsafe sources. Nothing may come from another host.
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started = False

        async def marked(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started, headers = True, MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = _POLICY
                headers["X-Content-Type-Options"] = "nosniff"
                if scope["path"] in ("/words", "/sug"):
                    headers["Access-Control-Allow-Origin"] = "*"
                    headers["Access-Control-Allow-Headers"] = "*"
            await send(message)

        try:
            await (_objection(scope) or self._app)(scope, receive, marked)
        except Exception as error:
            cause = public_message(error)
            if not started:
                await refusal(500, cause)(scope, receive, marked)


def _objection(scope: Scope) -> ASGIApp | None:
    headers = Headers(scope=scope)
    if len(scope["query_string"]) > MAX_URL_BYTES:
        return refusal(414, f"the URL is over the limit of {MAX_URL_BYTES:,} bytes")
    if not _ROUTES.fullmatch(scope["path"]):
        return refusal(404, "there is no such route: try /words, /sug or /health")
    if "transfer-encoding" in headers:
        return refusal(411, "a request with a body must give its Content-Length")
    if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
        return refusal(413, f"the request is over the limit of {MAX_BODY_BYTES:,} bytes")
    return None
