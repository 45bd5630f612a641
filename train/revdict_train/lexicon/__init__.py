"""The lexicon part of a bundle."""
