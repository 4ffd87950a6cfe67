"""A report on disk: its charts, its figures and the points of its curves."""

from pathlib import Path

from game.folders import home
from game.lab.drawing import svg
from game.lab.report import Report
from game.spreadsheet import write_csv


def usual_folder() -> Path:
    return home() / "lab"


def save(report: Report, name: str, folder: Path) -> list[Path]:
    figures = [
        {"condition": row.condition, "measure": row.measure, "published": row.published}
        | row.estimate._asdict()
        for row in report.rows
    ]
    points = [
        {"chart": chart.title, "curve": curve.label, "x": x} | point._asdict()
        for chart in report.charts
        for curve in chart.curves
        for x, point in zip(chart.names or curve.xs, curve.points, strict=True)
    ]
    paths = [folder / f"{name}{ending}" for ending in (".svg", ".csv", "-curves.csv")]
    folder.mkdir(parents=True, exist_ok=True)
    paths[0].write_text(svg(report.charts), "utf-8")
    for path, table in zip(paths[1:], (figures, points), strict=True):
        with path.open("w", encoding="utf-8", newline="") as out:
            write_csv(table, out)
    return paths
