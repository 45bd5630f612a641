"""The main screen's keys, and when each applies."""

from textual.binding import Binding, BindingType

FINDER: list[BindingType] = [
    # These have priority over the text box's own meanings for them.
    Binding("down", "move(1)", show=False, priority=True),
    Binding("up", "move(-1)", show=False, priority=True),
    Binding("pagedown", "move(10)", show=False, priority=True),
    Binding("pageup", "move(-10)", show=False, priority=True),
    Binding("tab", "next(1)", show=False, priority=True),
    Binding("shift+tab", "next(-1)", show=False, priority=True),
    Binding("ctrl+d", "senses", show=False, priority=True),
    Binding("ctrl+e", "encoder", show=False, priority=True),
    Binding("ctrl+g", "target", show=False, priority=True),
    Binding("ctrl+l", "step(True)", "Like", tooltip="More like this word"),
    Binding("ctrl+n", "step(False)", "Not", tooltip="Not this word, nor its kind"),
    Binding("ctrl+z", "undo", show=False),
    Binding("ctrl+s", "star", "Star", tooltip="Star this word, or unstar it"),
    Binding("ctrl+y", "copy", show=False),
    Binding("ctrl+o", "filters", "Filters", tooltip="Filter and sort the words"),
    Binding("ctrl+r", "recall", "History", tooltip="Past searches and starred words"),
    Binding("ctrl+t", "compare", "Compare", tooltip="Five systems side by side"),
    Binding("ctrl+t", "find", "Find", tooltip="One list of the best words"),
    Binding("escape", "escape", show=False),
]


def applies(action: str, compare: bool, is_typing: bool) -> bool:
    if action == "move":
        return is_typing
    if action in ("encoder", "target", "find"):
        return compare
    return action != "compare" or not compare
