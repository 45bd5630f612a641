"""Results as Markdown tables."""

from collections.abc import Sequence

from revdict.evaluation import score


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for cells in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(cells)} |")
    print(flush=True)


def accuracy_cells(ranks: Sequence[int | None]) -> list[str]:
    scores = score(ranks)
    return [str(scores.rows), *map(str, scores.accuracy.values()), f"{scores.mrr:.3f}"]
