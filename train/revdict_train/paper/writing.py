"""Write the results: as JSON, as tables beside the paper's figures, and as a chart."""

import json
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from revdict.paper import TARGETS, report

_COLOURS = {"word": "#9aa5b1", "sense": "#2563eb", "supersense": "#f59e0b", "": "#d1d5db"}
_BAR = 0.27


def write(results: report.Results, folder: Path) -> None:
    (folder / "results.json").write_text(json.dumps(results, indent=1) + "\n", "utf-8")
    (folder / "results.md").write_text(markdown(results), "utf-8")
    _chart(results).savefig(folder / "results.png", dpi=110, metadata={"Software": None})


def markdown(results: report.Results) -> str:
    opening = "# Results\n\nWritten by `revdict-train paper`.\n\n![Accuracy at 10](results.png)\n"
    return "\n".join([opening, *map(report.markdown, report.tables(results))])


def _chart(results: report.Results) -> Figure:
    rows = report.ordered(results)
    models = list(dict.fromkeys(map(report.model_name, rows)))
    figure = Figure(figsize=(2 + 2.4 * len(results["tests"]), 1.6 + 0.5 * len(models)))
    figure.set_layout_engine("constrained")
    panels = figure.subplots(1, len(results["tests"]), sharey=True)
    legend: dict[str, Any] = {}
    for axes, test in zip(panels, results["tests"], strict=True):
        for row in (row for row in rows if test in row["tests"]):
            target, score = row["target"], row["tests"][test]["10"]
            place = models.index(report.model_name(row))
            height = place + _BAR * (TARGETS.index(target) - 1 if target else 0)
            bar = axes.barh(height, score["accuracy"], _BAR, color=_COLOURS[target])
            legend |= {f"{target} targets": bar} if target else {}
            axes.plot(score["interval"], [height] * 2, color="#1f2933", linewidth=0.8)
            for figure_at_10 in report.published(row, test)[:1]:
                [mark] = axes.plot(figure_at_10, height, "D", color="#dc2626", markersize=4)
                legend["the paper"] = mark
        axes.set(title=test, xlim=(0, 1), xlabel="accuracy at 10")
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set_yticks(range(len(models)), models)
    panels[0].invert_yaxis()
    figure.legend(legend.values(), legend, loc="outside lower center", ncols=4, frameon=False)
    return figure
