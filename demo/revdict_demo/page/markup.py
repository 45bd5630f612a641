"""HTML in which text stays text."""

import html
from collections.abc import Iterable

# Gradio's HTML component is also a template, in which these marks have a meaning.
_TEMPLATE_MARKS = {ord(mark): f"&#{ord(mark)};" for mark in "${}`\\"}


class Html(str):
    """Markup. Any other string is text, and is escaped."""


Child = str | Iterable["Child"]


def join(*children: Child) -> Html:
    return Html("".join(_escaped(x) if isinstance(x, str) else join(*x) for x in children))


def tag(name: str, *children: Child, **attributes: object) -> Html:
    """`name` may carry classes, as `li.hit`. `data_word` becomes `data-word`."""
    name, *classes = name.split(".")
    attributes |= {"class": " ".join(classes)} if classes else {}
    pairs = ((key.replace("_", "-"), _escaped(format(x))) for key, x in attributes.items())
    written = "".join(f' {key}="{value}"' for key, value in pairs)
    return Html(f"<{name}{written}>{join(*children)}</{name}>")


def _escaped(text: str) -> str:
    return text if isinstance(text, Html) else html.escape(text).translate(_TEMPLATE_MARKS)
