"""The named Gradio endpoints. Their docstrings describe the MCP tools too."""

import json
from collections.abc import Callable
from dataclasses import asdict
from typing import Any, cast

import gradio as gr
from gradio.events import api

from revdict import QueryError, RevdictError, ReverseDictionary
from revdict_demo.datamuse import MAX_RESULTS
from revdict_demo.errors import public_message
from revdict_demo.service import MAX_WAITING, Service


def add(service: Service) -> None:
    """Call it inside a `gr.Blocks`."""

    async def answer(
        request: gr.Request | None, work: Callable[[ReverseDictionary], Any]
    ) -> dict[str, Any]:
        headers = request.headers if request else {}
        try:
            found = await service.run(headers, work)
        except RevdictError as error:
            raise gr.Error(public_message(error), print_exception=False) from None
        # Gradio would hand an MCP client the Python form of a dictionary.
        return cast(
            dict[str, Any], json.dumps(found) if headers.get("x-gradio-user") == "mcp" else found
        )

    async def find(
        text: str,
        limit: int = 10,
        pos: str = "",
        pattern: str = "",
        system: str = "best",
        encoder: str = "bow",
        request: gr.Request | None = None,
    ) -> dict[str, Any]:
        """Find the English words that fit a description.

        Args:
            text: A description, such as "fear of heights". It may hold hints, such as "5 letters".
            limit: How many words, up to 1000.
            pos: noun, verb, adjective or adverb; empty for any.
            pattern: A spelling pattern, where ? is one letter and * is any; empty for any.
            system: best, word, sense, supersense or baseline.
            encoder: bow, rnn or transformer, for the systems word, sense and supersense.
        """
        options: dict[str, Any] = {"pos": pos or None, "pattern": pattern or None}
        return await answer(
            request,
            lambda x: x.search(text, _within(limit), system, encoder=encoder, **options).as_dict(),
        )

    async def compare(
        text: str,
        limit: int = 10,
        encoder: str = "bow",
        target: str = "",
        request: gr.Request | None = None,
    ) -> dict[str, Any]:
        """Give the words that each of five reverse-dictionary systems finds for a description.

        Args:
            text: A description.
            limit: How many words from each system, up to 1000.
            encoder: bow, rnn or transformer.
            target: A word whose rank in each system is wanted; may be empty.
        """
        return await answer(
            request,
            lambda x: x.compare(text, _within(limit), encoder=encoder, target=target).as_dict(),
        )

    async def define(word: str, request: gr.Request | None = None) -> dict[str, Any]:
        """Give the senses of an English word, with examples and related words.

        Args:
            word: A word or phrase.
        """
        return await answer(
            request, lambda x: {"word": word, "senses": list(map(asdict, x.define(word)))}
        )

    for function in (find, compare, define):
        api(function, api_name=function.__name__, concurrency_limit=MAX_WAITING // 4)


def _within(limit: Any) -> int:
    if not isinstance(limit, int | float) or limit not in range(1, MAX_RESULTS + 1):
        raise QueryError(f"the limit must be a whole number from 1 to {MAX_RESULTS}")
    return int(limit)
