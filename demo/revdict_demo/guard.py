"""The door: only the routes that the demo needs, and only requests of a sensible size.

Gradio also has routes that serve files, take uploads and proxy, so ours are listed, not theirs.
"""

import json
import re
from contextlib import suppress
from http import HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from revdict_demo.errors import log, refusal
from revdict_demo.service import Service

MAX_URL_BYTES = 16_000
MAX_BODY_BYTES = 64_000

_MCP = "/gradio_api/mcp"
_ROUTES = re.compile(
    r"/(?:|words|sug|health|config|theme\.css|favicon\.ico|manifest\.json|robots\.txt"
    r"|(?:assets|static|svelte)(?:/\w[\w.@-]*)+"
    r"|gradio_api/(?:info|app_id|cancel|reset|queue/(?:join|data)|heartbeat/[\w-]+"
    r"|(?:run|call|call/v2)/\w+(?:/\w+)?|mcp(?:/(?:sse|schema|messages|http))?))/?"
)
# Gradio's own scripts need the two unsafe sources. Nothing may come from another host.
_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"


class Guard:
    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app, self._service = app, service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        reply = _Reply(scope, receive, send)
        try:
            await (_objection(scope, self._service) or self._app)(scope, receive, reply.send)
        except Exception as error:
            log(error)
        await reply.finish()


class _Reply:
    """Adds our headers, and holds an error back so that all errors can have one form."""

    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._scope, self._receive, self._send = scope, receive, send
        self._status, self._held, self._passing = 500, b"", False

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self._status = message["status"]
            # MCP has a form of its own for errors.
            self._passing = self._status < 400 or self._scope["path"].startswith(_MCP)
        if self._passing:
            await self._marked(message)
        else:
            self._held += message.get("body", b"")

    async def finish(self) -> None:
        if not self._passing:
            await refusal(*self._error())(self._scope, self._receive, self._marked)

    def _error(self) -> tuple[int, str]:
        with suppress(ValueError, AttributeError):
            body = json.loads(self._held)
            if isinstance(cause := body.get("error") or body.get("detail"), str):
                return self._status, cause
        if self._scope["method"] == "POST":
            return 400, "the request does not fit any endpoint: /gradio_api/info lists their inputs"
        return self._status, HTTPStatus(self._status).phrase

    async def _marked(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers["Content-Security-Policy"] = _POLICY
            headers["X-Content-Type-Options"] = "nosniff"
            if self._scope["path"] in ("/words", "/sug"):
                headers["Access-Control-Allow-Origin"] = "*"
                headers["Access-Control-Allow-Headers"] = "*"
        await self._send(message)


def _objection(scope: Scope, service: Service) -> ASGIApp | None:
    headers = Headers(scope=scope)
    if len(scope["query_string"]) > MAX_URL_BYTES:
        return refusal(414, f"the URL is over the limit of {MAX_URL_BYTES:,} bytes")
    if not _ROUTES.fullmatch(scope["path"]):
        return refusal(404, "there is no such route: try /words, /sug or /health")
    # Gradio answers MCP by calling this server itself, so each such call looks like the user's.
    if scope["path"].startswith(_MCP) and service.hides_glossaries(headers):
        return refusal(403, "MCP is for local clients only, unless --glossary names what to show")
    if "transfer-encoding" in headers:
        return refusal(411, "a request with a body must give its Content-Length")
    if int(headers.get("content-length", 0)) > MAX_BODY_BYTES:
        return refusal(413, f"the request is over the limit of {MAX_BODY_BYTES:,} bytes")
    return None
