"""From what a person typed to a meaning and a set of filters."""
