"""Everything that the user has asked for, as one value."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from revdict import ENCODERS, Comparison, Results, ReverseDictionary

_FIND_ROWS, _COMPARE_ROWS = 50, 20


class Step(NamedTuple):
    word: str
    like: bool

    def __str__(self) -> str:
        return f"{'more like' if self.like else 'not'} {self.word}"


@dataclass(frozen=True)
class Question:
    text: str = ""
    options: dict[str, Any] = field(default_factory=dict)  # keywords of a search
    steps: tuple[Step, ...] = ()
    compare: bool = False
    encoder: str = ENCODERS[0]
    target: str = ""

    @property
    def is_empty(self) -> bool:
        filters = self.options.keys() - {"sort", "offensive"}
        return not (self.text.strip() or filters or any(step.like for step in self.steps))

    def ask(self, dictionary: ReverseDictionary) -> Results | Comparison:
        options = {
            "like": [step.word for step in self.steps if step.like],
            "unlike": [step.word for step in self.steps if not step.like],
            **self.options,
        }
        if not self.compare:
            return dictionary.search(self.text, _FIND_ROWS, **options)
        return dictionary.compare(
            self.text, _COMPARE_ROWS, encoder=self.encoder, target=self.target, **options
        )
