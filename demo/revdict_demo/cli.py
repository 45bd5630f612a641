"""`revdict-demo`. It imports Gradio late, so that `--help` works without it."""

import errno
import logging
import os
import socket
import sys
from contextlib import redirect_stderr
from pathlib import Path

import click

import revdict
from revdict import RevdictError
from revdict.cli import progress
from revdict.cli.running import FOUND, run
from revdict_demo import space
from revdict_demo.service import Service


@click.command("revdict-demo", context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 serves the network.")
@click.option("--port", type=click.IntRange(0, 65535), default=7860, show_default=True)
@click.option(
    "--glossary", metavar="NAME", multiple=True, help="Show this one to everyone. Can be repeated."
)
@click.option("--mcp", is_flag=True, help="Serve find, compare and define as MCP tools too.")
@click.option("--access-log", is_flag=True, help="Log each request, with the query in its URL.")
@click.option("--data", type=click.Path(path_type=Path), metavar="DIR", help="Use this bundle.")
@click.option(
    "--write-space",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Write a Hugging Face Space in DIR, and exit.",
)
@click.version_option(revdict.__version__, message="%(prog)s %(version)s")
def command(
    host: str,
    port: int,
    glossary: tuple[str, ...],
    mcp: bool,
    access_log: bool,
    data: Path | None,
    write_space: Path | None,
) -> int:
    """Serve the web page, and an API that Datamuse's clients can use.

    \b
    Example:
      revdict-demo
      curl "http://127.0.0.1:7860/words?ml=fear+of+heights&max=3"
    """
    if write_space:
        space.write(write_space, data)
        click.echo(f"Wrote a Space in {write_space}")
        return FOUND
    with _listen(host, port) as listener:
        os.environ["GRADIO_ANALYTICS_ENABLED"] = "False"
        try:
            import uvicorn

            from revdict_demo import server
        except ModuleNotFoundError as error:
            raise RevdictError(
                f"this command needs the demo extra ({error.name} is missing): "
                'run `pip install ".[demo]"` in a clone of revdict'
            ) from error
        with progress.shown() as shown:
            app = server.create(Service(data, host, glossary, shown), mcp)
        config = uvicorn.Config(
            app,
            log_level="info" if access_log else "warning",
            access_log=access_log,
            ws="none",
            timeout_graceful_shutdown=2,
        )
        address = f"[{host}]" if ":" in host else host
        click.echo(f"Serving on http://{address}:{listener.getsockname()[1]} (Ctrl+C stops it)")
        logging.basicConfig(format="%(name)s: %(message)s")
        # Gradio prints the inputs of a malformed request, which hold the query.
        with (
            Path(os.devnull).open("w") as nowhere,
            redirect_stderr(sys.stderr if access_log else nowhere),
        ):
            uvicorn.Server(config).run([listener])
    return FOUND


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise RevdictError(f"port {port} is in use: choose another with --port") from error
        raise RevdictError(f"cannot listen on {host}:{port}: check --host and --port") from error
    # Otherwise each reply on a kept connection would wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def main() -> None:
    run(command)
