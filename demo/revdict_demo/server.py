"""One application: our routes, then the Gradio page beneath them."""

from collections.abc import Awaitable, Callable, Mapping

import gradio as gr
from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from starlette.types import ASGIApp

import revdict
from revdict import RevdictError, ReverseDictionary
from revdict_demo import datamuse, errors
from revdict_demo.guard import Guard
from revdict_demo.page import layout
from revdict_demo.service import Service

_Route = Callable[[ReverseDictionary, Mapping[str, str]], list[datamuse.Entry]]


def create(service: Service, mcp: bool) -> ASGIApp:
    app = FastAPI(openapi_url=None)

    def serving(route: _Route) -> Callable[[Request], Awaitable[Response]]:
        async def respond(request: Request) -> Response:
            if request.method == "OPTIONS":
                return Response(status_code=204)
            if request.method == "POST":
                return errors.refusal(405, "this route takes GET")
            try:
                query = request.query_params
                return JSONResponse(await service.run(request.headers, lambda x: route(x, query)))
            except RevdictError as error:
                return errors.refusal(errors.status(error), errors.public_message(error))

        return respond

    async def health(request: Request) -> Response:
        versions = {"revdict": revdict.__version__, "bundle": service.public.version}
        return JSONResponse({"status": "ok", **versions})

    app.add_route("/words", serving(datamuse.words), ["GET", "OPTIONS", "POST"])
    app.add_route("/sug", serving(datamuse.suggestions), ["GET", "OPTIONS", "POST"])
    app.add_route("/health", health)
    gr.mount_gradio_app(
        app,
        layout.build(service),
        "/",
        footer_links=["api"],
        run_history=False,
        show_error=False,
        ssr_mode=False,
        enable_monitoring=False,
        pwa=False,
        mcp_server=mcp,
        theme=layout.THEME,
        css=layout.CSS,
        head=layout.HEAD,
    )
    return Guard(app, service)
