"""A study's report: a page to read, its figures, and tidy CSV. Simulated data says so in each."""

from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path
from typing import NamedTuple

from game.lab.report import figure
from game.spreadsheet import write_csv
from game.study import plots
from game.study.analysis import Analysis, Row

SIMULATED = (
    "SIMULATED PARTICIPANTS. Any difference between conditions was put in by the simulation, "
    "and is no finding about people."
)
STYLE = """
body { font: 15px/1.5 sans-serif; max-width: 900px; margin: 2em auto; color: #222 }
table { border-collapse: collapse } td, th { padding: 2px 12px; border-bottom: 1px solid #ddd }
td, th { text-align: right } .words { text-align: left }
.simulated { background: #ffe9a8; padding: 12px; font-weight: bold; position: sticky; top: 0 }
"""


class Table(NamedTuple):
    title: str
    words: int
    """How many of the first columns are words. The rest are numbers."""
    columns: list[str]
    rows: list[list[str]]


def label(analysis: Analysis) -> str:
    return "SIMULATED: " * analysis.gathered.simulated


def opening(analysis: Analysis) -> list[str]:
    """The sentences that come before the tables."""
    design, testing, everyone = analysis.design, analysis.testing, analysis.participants
    idle = sum(not row["steps"] for row in everyone)
    silent = sum(row["steps"] > 0 and not row["presses"] for row in everyone)
    limit = f", stopped at a score of {testing.limit:,}" if testing.limit else ""
    return [
        f"{analysis.game.title}, taught with {design.learner} at {design.pace:g} s a move.",
        f"{len(analysis.scores)} of {len(everyone)} participants are analysed: "
        f"{idle} never started, and {silent} gave no feedback.",
        f"Each snapshot played {testing.games} games from seed {testing.seed}{limit}. "
        f"Scores are {analysis.game.score_unit} a game.",
        *analysis.gathered.remarks,
    ]


def tables(analysis: Analysis) -> Iterator[Table]:
    summary, tests = list(analysis.summary()), list(analysis.tests())
    for factor, levels in analysis.factors.items():
        cells = {(r["measure"], r["level"]): r for r in summary if r["factor"] == factor}
        rows = [["Participants", *(str(len(analysis.group(factor, each))) for each in levels)]]
        for measure, title in analysis.measures.items():
            rows.append([title, *(_middle(cells.get((measure, each))) for each in levels)])
        yield Table(f"{label(analysis)}Median (mean) by {factor}", 1, ["", *levels], rows)
    if tests:
        title = f"{label(analysis)}One-tailed Mann-Whitney tests, not corrected for their number"
        columns = ["Measure", "Hypothesis", "Ratio", "U", "z", "p", "r"]
        yield Table(title, 2, columns, [_test(analysis, test) for test in tests])
    if found := list(analysis.correlations()):
        rows = [
            [r["condition"], r["of"], r["with"], str(r["n"]), f"{r['r']:.2f}", _p(r["p"])]
            for r in found
        ]
        columns = ["Condition", "Of", "With", "n", "r", "p"]
        yield Table(f"{label(analysis)}Pearson's correlations", 3, columns, rows)


def as_json(analysis: Analysis) -> dict[str, object]:
    return {
        "title": analysis.design.title,
        "simulated": analysis.gathered.simulated,
        "participants": analysis.participants,
        "summary": list(analysis.summary()),
        "tests": list(analysis.tests()),
        "correlations": list(analysis.correlations()),
        "remarks": analysis.gathered.remarks,
    }


def save(analysis: Analysis, folder: Path) -> None:
    figures = {
        "box-plots": plots.box_plots(analysis, label(analysis)),
        "performance": plots.curves(analysis, label(analysis)),
    }
    tidy: dict[str, Iterable[Row]] = {
        "participants": analysis.participants,
        "steps": analysis.steps(),
        "offline-games": analysis.games(),
        "social": analysis.social(),
        "summary": analysis.summary(),
        "tests": analysis.tests(),
        "correlations": analysis.correlations(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "report.html").write_text("\n".join(_page(analysis, figures.values())), "utf-8")
    for name, picture in figures.items():
        (folder / f"{name}.svg").write_text(picture, "utf-8")
    for name, rows in tidy.items():
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as out:
            write_csv(({"simulated": analysis.gathered.simulated} | row for row in rows), out)


def _middle(row: Row | None) -> str:
    return f"{figure(row['median'])} ({figure(row['mean'])})" if row else ""


def _test(analysis: Analysis, test: Row) -> list[str]:
    ratio = "" if test["median_ratio"] is None else f"{test['median_ratio']:.2f}"
    return [
        *(analysis.measures[test["measure"]], f"{test['higher']} > {test['lower']}", ratio),
        *(f"{test['u']:g}", f"{test['z']:z.2f}", _p(test["p"]), f"{test['r']:.2f}"),
    ]


def _p(value: float) -> str:
    return "<0.001" if value < 0.001 else f"{value:.3f}"


def _page(analysis: Analysis, figures: Iterable[str]) -> Iterator[str]:
    title = escape(label(analysis) + analysis.design.title)
    yield f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{title}</title>'
    yield f"<style>{STYLE}</style>"
    if analysis.gathered.simulated:
        yield f'<p class="simulated">{SIMULATED}</p>'
    yield f"<h1>{title}</h1>"
    yield from (f"<p>{escape(sentence)}</p>" for sentence in opening(analysis))
    for table in tables(analysis):
        yield f"<h2>{escape(table.title)}</h2><table>{_row('th', table.columns, table.words)}"
        yield from (_row("td", row, table.words) for row in table.rows)
        yield "</table>"
    yield "<h2>Figures</h2><p>Boxes span the quartiles, whiskers reach at most 1.5 times that span,"
    yield "and plusses lie beyond. A curve's band is the 95% interval of its mean.</p>"
    yield from figures


def _row(tag: str, cells: list[str], words: int) -> str:
    kinds = ["words"] * words + ["number"] * (len(cells) - words)
    pairs = zip(kinds, cells, strict=True)
    return "<tr>" + "".join(f'<{tag} class="{kind}">{escape(cell)}</{tag}>' for kind, cell in pairs)
