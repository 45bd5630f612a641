"""Check that no model-written text is close to an evaluation row. Exits 1 if any is."""

import sys
from pathlib import Path

import click
import timing

from revdict.evaluation import read_cases
from revdict_train.overlap import near_duplicates
from revdict_train.queries import rows


def texts(row: list[str]) -> list[str]:
    """Of a description's row, or of a meaning's."""
    return row[1:] if len(row) == 2 else [*filter(None, [*row[2:4], *row[4].split(";")])]


def without(row: list[str], close: set[str]) -> str:
    if len(row) == 2:
        return "" if row[1] in close else "\t".join(row) + "\n"
    clues = ";".join(clue for clue in row[4].split(";") if clue not in close)
    return "\t".join([*row[:2], *(text * (text not in close) for text in row[2:4]), clues]) + "\n"


@click.command(help=__doc__)
@timing.files
@click.option("--drop", is_flag=True, help="Delete the close texts instead.")
def main(files: tuple[Path, ...], drop: bool) -> None:
    unseen = [case.description for path in files for case in read_cases(path)]
    total = found = 0
    for path in sorted(timing.DESCRIPTIONS.glob("**/written/*.tsv")):
        table = rows(path, 2 if path.parent.parent == timing.DESCRIPTIONS else 5)
        written = [text for row in table for text in texts(row)]
        close = [
            x for x, near in zip(written, near_duplicates(written, unseen), strict=True) if near
        ]
        total, found = total + len(written), found + len(close)
        if drop and close:
            path.write_text("".join(without(row, set(close)) for row in table), "utf-8")
    # Only counts are printed, since a close text would give a test row away.
    click.echo(f"{found} of {total} texts are close to one of {len(unseen)} rows")
    sys.exit(1 if found and not drop else 0)


if __name__ == "__main__":
    main()
