"""What a client is told when something fails."""

import logging

from starlette.responses import JSONResponse

from revdict import QueryError, RevdictError
from revdict_demo.service import BusyError


def public_message(error: Exception) -> str:
    """Any other error may name a path, so only the server's log gets it."""
    if isinstance(error, QueryError | BusyError):
        return str(error)
    log(error)
    return "the server could not answer: its log has the cause"


def log(error: Exception) -> None:
    # A library's message may quote the query.
    cause = error if isinstance(error, RevdictError) else type(error).__name__
    logging.getLogger("revdict-demo").error("a request failed: %s", cause)


def status(error: Exception) -> int:
    return 400 if isinstance(error, QueryError) else 503 if isinstance(error, BusyError) else 500


def refusal(code: int, cause: str) -> JSONResponse:
    return JSONResponse({"error": cause}, code, {"Retry-After": "1"} if code == 503 else None)
