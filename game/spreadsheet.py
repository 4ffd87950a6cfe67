"""CSV in which text stays text when a spreadsheet opens it."""

import csv
from collections.abc import Iterable, Mapping
from typing import Any, TextIO

import msgspec


def write_csv(rows: Iterable[Mapping[str, Any]], out: TextIO) -> None:
    """A column for each key of any row. Lists become JSON."""
    table = [{key: _cell(value) for key, value in row.items()} for row in rows]
    columns = list(dict.fromkeys(key for row in table for key in row))
    writer = csv.DictWriter(out, columns, lineterminator="\n")
    if columns:
        writer.writeheader()
    writer.writerows(table)


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
    if isinstance(value, list | tuple | dict | bool):
        return msgspec.json.encode(value).decode()
    return value
