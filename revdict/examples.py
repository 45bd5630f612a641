"""Queries for the front ends to offer."""

# Each shows something else that a query can do.
TO_TRY = (
    "the smell of rain on dry earth",
    "fear of heights",
    "to walk slowly with no aim",
    "very thirsty, starts with p",
    "??lon:synthetic fabric",
    "unhappy, rhymes with drum",
)

# The words that section 4 of Pilehvar 2019 discusses, with their WordNet definitions.
FROM_THE_PAPER = {
    "dressing": "savory dressings for salads; basically of two kinds: either the thin French or "
    "vinaigrette type or the creamy mayonnaise type",
    "party": "an organization to gain political power",
    "partition": "a vertical structure that divides or separates",
    "bear": "massive plantigrade carnivorous or omnivorous mammals with long shaggy coats and "
    "strong claws",
    "common": "a piece of open land for recreational use in an urban area",
    "unanticipated": "not anticipated",
    "service": "work done by one person or group that benefits another",
}
