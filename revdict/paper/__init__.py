"""The paper's systems as they search: target spaces and trained encoders, without torch."""

TARGETS = ("word", "sense", "supersense")
ENCODERS = ("bow", "rnn", "transformer")
INDEXES = ("exact", "annoy")

SPACE = "space"  # the part of a bundle that all of them need


def model_part(encoder: str, target: str) -> str:
    return f"{encoder}-{target}"
