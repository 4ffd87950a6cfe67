"""The manual keeps up with the product."""

import re
from contextlib import closing
from pathlib import Path

import click
import pytest

from game.cli.main import understudy
from game.store.database import connect

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def commands(group=understudy, words=()):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands(command, (*words, name))
        else:
            yield " ".join((*words, name)), command


@pytest.mark.parametrize(("name", "command"), list(commands()), ids=str)
def test_each_command_is_documented_with_its_options(name, command):
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    rows = " ".join(line for line in page.splitlines() if line.startswith(f"| `{name}"))
    assert rows
    options = [param.opts[0] for param in command.params if isinstance(param, click.Option)]
    assert [option for option in options if option not in rows] == []


def test_each_table_is_documented_and_the_example_queries_run():
    page = (ROOT / "docs" / "database.md").read_text("utf-8")
    with closing(connect()) as db:
        for table in db.tables:
            if section := re.search(rf"### {table.name}\n(.*?)\n##", page, re.DOTALL):
                assert [name for name in table.columns_dict if f"`{name}`" not in section[1]] == []
            else:
                assert table.name.startswith("_") or f"`{table.name}`" in page
        for query in re.findall(r"```sql\n(.*?)```", page, re.DOTALL):
            assert db.execute(query).fetchall() == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_lists_the_page(page):
    for link in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8")):
        assert (page.parent / link).exists(), link
    assert page == PAGES[0] or f"docs/{page.name}" in PAGES[0].read_text("utf-8")
