"""The settings of each encoder, chosen on the validation split and the development sets."""

from dataclasses import dataclass, replace

from revdict.hill.fitting import Settings
from revdict.paper import ENCODERS, TARGETS

# The rank of the correction that each input word learns.
INPUTS = {"learned": 1 << 16, "low-rank": 128, "frozen": 0}

_RECIPES = {
    "bow": Settings("bow", "ranking", 14, 512, 1e-3, 0.15, input_rate=4e-3, margin=0.5),
    "rnn": Settings("rnn", "ranking", 3, 128, 7e-4, 0.1, input_rate=5e-3, margin=0.5),
    "transformer": Settings("transformer", "softmax", 6, 512, 1e-3, 0.2, scale=30.0, hidden=1024),
}


@dataclass(frozen=True)
class Choice:
    """Which models to train. What is left as None takes every value, or the recipe's."""

    encoder: str | None
    target: str | None
    loss: str | None
    inputs: str
    epochs: int | None
    margin: float | None
    seed: int

    @property
    def targets(self) -> tuple[str, ...]:
        return (self.target,) if self.target else TARGETS

    def settings(self) -> list[Settings]:
        """One for each encoder, with its better loss unless one was chosen."""
        return [
            replace(
                recipe,
                loss=self.loss or recipe.loss,
                epochs=self.epochs or recipe.epochs,
                margin=self.margin or recipe.margin,
                rank=0 if name == "transformer" else INPUTS[self.inputs],
                seed=self.seed,
            )
            for name in ((self.encoder,) if self.encoder else ENCODERS)
            for recipe in [_RECIPES[name]]
        ]
