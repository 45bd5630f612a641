"""The closed vocabularies that a bundle stores by position. Append to them; never reorder."""

PARTS_OF_SPEECH = ("noun", "verb", "adjective", "adverb", "other")

# What an answer is, grammatically: a part of speech and an inflection, "" for none.
# The encoder predicts which of these a description asks for.
SHAPES = (
    *((pos, "") for pos in PARTS_OF_SPEECH),
    ("noun", "plural"),
    ("verb", "third person"),
    ("verb", "past"),
    ("verb", "present participle"),
    ("adjective", "comparative"),
    ("adjective", "superlative"),
)

SOURCES = ("wordnet", "oewn", "wiktionary", "model-written")
WRITTEN = SOURCES[-1]
GLOSSARY = "glossary:"  # with its name, the source of a user's entry

LABELS = ("offensive", "informal", "slang", "archaic", "British", "trademark")

# WordNet's lexicographer files: the supersenses.
CATEGORIES = (
    "adj.all", "adj.pert", "adv.all", "noun.Tops", "noun.act", "noun.animal", "noun.artifact",
    "noun.attribute", "noun.body", "noun.cognition", "noun.communication", "noun.event",
    "noun.feeling", "noun.food", "noun.group", "noun.location", "noun.motive", "noun.object",
    "noun.person", "noun.phenomenon", "noun.plant", "noun.possession", "noun.process",
    "noun.quantity", "noun.relation", "noun.shape", "noun.state", "noun.substance", "noun.time",
    "verb.body", "verb.change", "verb.cognition", "verb.communication", "verb.competition",
    "verb.consumption", "verb.contact", "verb.creation", "verb.emotion", "verb.motion",
    "verb.perception", "verb.possession", "verb.social", "verb.stative", "verb.weather", "adj.ppl",
)  # fmt: skip

CATEGORY_NAMES = tuple(sorted({category.lower().split(".")[1] for category in CATEGORIES}))
