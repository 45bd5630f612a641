"""The page's components, and the events that join them."""

import json
from collections.abc import Awaitable, Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, cast
from urllib.parse import parse_qsl, urlencode

import gradio as gr

from revdict import (
    CATEGORY_NAMES,
    ENCODERS,
    PARTS_OF_SPEECH,
    SORTS,
    RevdictError,
    ReverseDictionary,
)
from revdict.paper import report
from revdict_demo import endpoints
from revdict_demo.errors import public_message
from revdict_demo.page import answers, views
from revdict_demo.page.markup import join, tag
from revdict_demo.service import MAX_WAITING, Service

CSS = Path(__file__).with_name("page.css").read_text("utf-8")
HEAD = f"<script>{Path(__file__).with_name('page.js').read_text('utf-8')}</script>"
# The themes' own fonts come from Google.
THEME = gr.themes.Base(
    primary_hue="indigo",
    neutral_hue="slate",
    font=[gr.themes.Font("system-ui"), gr.themes.Font("sans-serif")],
    font_mono=[gr.themes.Font("ui-monospace"), gr.themes.Font("monospace")],
)

_VIEWS = ("find", "compare", "senses")
# Unqueued, an event is one request, which any replica can answer.
_EVENT: dict[str, Any] = {"queue": False, "show_progress": "hidden", "api_visibility": "private"}
_SEARCH = ("q", "steps", "tab", "sort", "encoder", "target", *answers.FILTERS)

Fields = dict[str, Any]


def build(service: Service) -> gr.Blocks:
    with gr.Blocks(
        title="revdict: describe a thing, get the word", analytics_enabled=False
    ) as page:
        fields, panes, tabs = _components(service)
        live = [
            (answers.search, _SEARCH, panes["answer"]),
            (answers.entry, ("entry",), panes["entry"]),
            (answers.why, ("word", "tab"), panes["plot"]),
        ]
        for answer, names, pane in live:
            inputs = [fields[name] for name in names]
            changes = [field.change for field in inputs]
            respond = _responder(service, answer, names)
            gr.on(changes, respond, inputs, pane, trigger_mode="always_last", **_EVENT)
        _keep_in_the_address(page, service, fields, tabs)
        endpoints.add(service)
    page.queue(api_open=True, max_size=MAX_WAITING)
    return cast(gr.Blocks, page)


def _components(service: Service) -> tuple[Fields, dict[str, gr.HTML], gr.Tabs]:
    """A field's name is its name in a link."""
    _html(tag("header", tag("h1", "revdict"), tag("p.note", "Describe a thing, get the word.")))
    fields: Fields = {
        name: gr.Textbox(value, elem_id=name, elem_classes="unseen")
        for name, value in {"steps": "", "entry": "", "tab": _VIEWS[0]}.items()
    }
    fields["q"] = _box(
        "q",
        "Description",
        "a description, or a pattern such as l?b?n?n",
        autofocus=True,
        container=False,
    )
    with gr.Tabs() as tabs:
        with gr.Tab("Find", id="find") as find:
            pass
        with gr.Tab("Compare", id="compare") as compare:
            _html(views.paper_examples())
            with gr.Row():
                fields["encoder"] = gr.Radio(
                    ENCODERS, value=ENCODERS[0], label="Encoder", min_width=300
                )
                fields["target"] = _box("target", "Target word", "shows its rank in each system")
        with gr.Tab("Why senses", id="senses") as senses:
            fields["word"] = _box(
                "word", "A word with several meanings", "crane, bass", value="crane"
            )
            plot = _html("", "plot")
            _html(views.table(report.table_1(report.shipped())))
    for tab in (find, compare, senses):
        tab.select(None, None, fields["tab"], js=f"() => '{tab.id}'", **_EVENT)
    with gr.Accordion("Filters", open=False, elem_id="filters"), gr.Row():
        fields |= _filters()
    with gr.Row(elem_id="panes"):
        panes = {"answer": _html(views.examples(), "answer"), "entry": _html("", "senses")}
    _html(views.credits(service.public.credits))
    return fields, panes | {"plot": plot}, tabs


def _filters() -> Fields:
    def choice(label: str, default: str, values: Iterable[str], **more: Any) -> gr.Dropdown:
        choices = [(default, ""), *((value, value) for value in values)]
        return gr.Dropdown(
            choices, value="", label=label, min_width=130, allow_custom_value=True, **more
        )

    return {
        "pos": choice("Part of speech", "any", PARTS_OF_SPEECH),
        "length": _box("length", "Letters", "5 or 5-7"),
        "starts_with": _box("starts_with", "Starts with"),
        "ends_with": _box("ends_with", "Ends with"),
        "syllables": _box("syllables", "Syllables", "2 or 2-3"),
        "rhymes_with": _box("rhymes_with", "Rhymes with"),
        "category": choice("Category", "any", CATEGORY_NAMES),
        "sort": choice("Sort", "best", list(SORTS)[1:]),
        "glossary": choice("Glossary", "all words", (), visible="hidden"),
    }


def _box(name: str, label: str, hint: str = "", **more: Any) -> gr.Textbox:
    return gr.Textbox(
        label=label, placeholder=hint, max_lines=1, min_width=130, elem_id=name, **more
    )


def _html(markup: str, name: str | None = None) -> gr.HTML:
    return gr.HTML(
        join(markup), elem_id=name, js_on_load=None, apply_default_css=False, elem_classes="ours"
    )


def _responder(
    service: Service, answer: Callable[[ReverseDictionary, Fields], str], names: Sequence[str]
) -> Callable[..., Awaitable[str]]:
    async def respond(request: gr.Request, *values: Any) -> str:
        fields = dict(zip(names, values, strict=True))
        try:
            return await service.run(request.headers, lambda x: answer(x, fields))
        except RevdictError as error:
            return views.problem(public_message(error))

    return respond


def _keep_in_the_address(page: gr.Blocks, service: Service, fields: Fields, tabs: gr.Tabs) -> None:
    linked = {name: field for name, field in fields.items() if name != "entry"}
    defaults = {name: field.value or "" for name, field in linked.items()}

    def restore(request: gr.Request, query: str) -> list[Any]:
        pairs = parse_qsl(str(query).removeprefix("?"))
        steps = urlencode([pair for pair in pairs if pair[0] in ("like", "unlike")])
        given = {**defaults, **dict(pairs), "steps": steps}
        for name, choices in (("tab", _VIEWS), ("encoder", ENCODERS)):
            given[name] = given[name] if given[name] in choices else choices[0]
        # What a visitor has already typed stays.
        changes: Fields = {
            x: {"value": given[x]} if given[x] != defaults[x] else {} for x in linked
        }
        if names := service.dictionary(request.headers).glossaries:
            offered = [("all words", ""), *zip(names, names, strict=True)]
            changes["glossary"] |= {"choices": offered, "visible": True}
        return [
            *(gr.update(**change) for change in changes.values()),
            gr.update(selected=given["tab"]),
        ]

    inputs = list(linked.values())
    page.load(restore, fields["steps"], [*inputs, tabs], js="() => location.search", **_EVENT)
    script = f"(...values) => revdict.link({json.dumps(defaults)}, values)"
    gr.on([field.change for field in inputs], None, inputs, js=script, **_EVENT)
