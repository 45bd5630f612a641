-- The lexicon's text. Its numbers are arrays beside this file, indexed by the same ids.

CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    definition TEXT NOT NULL,
    examples TEXT NOT NULL -- one a line
);

-- A headword's spelling belongs to the sense: Turkey and turkey are one word.
CREATE TABLE senses (id INTEGER PRIMARY KEY, spelling TEXT NOT NULL);

CREATE TABLE inflected_forms (id INTEGER PRIMARY KEY, spelling TEXT NOT NULL);

-- The tokens that the spelling corrector knows.
CREATE TABLE vocabulary (
    length INTEGER NOT NULL,
    token TEXT NOT NULL,
    zipf INTEGER NOT NULL, -- in the same steps as the arrays
    standing INTEGER NOT NULL, -- see lexicon.Standing
    PRIMARY KEY (length, token)
) WITHOUT ROWID;
