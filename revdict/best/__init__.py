"""The `best` system: encode a description, scan the entries, rank the shortlist."""
