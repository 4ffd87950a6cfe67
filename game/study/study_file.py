"""Reading a study's TOML file, so that any complaint names the file, the line and the cause."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple, get_args

import msgspec

from game import catalog
from game.definition import Game
from game.refusal import Refusal
from game.study.design import Condition, Design, Misbehaviour, Role, Wordings
from game.study.texts import read_text
from learners import methods

MOST_BYTES = 100_000
FACTORS = {"conditions": Condition, "roles": Role, "misbehaviour": Misbehaviour}
KEYS = (*Design.__struct_fields__, "folder")
BACKSLASHES = "put a path with backslashes in 'single quotes'"


class StudyFile(NamedTuple):
    design: Design
    folder: Path | None
    """Where participants' computers meet, as seen from the study file."""


class _Fault(Exception):
    def __init__(self, key: str, cause: str) -> None:
        super().__init__(cause)
        self.key = key


def read(path: Path) -> StudyFile:
    """It touches no other file: a stranger's study could name any folder."""
    text = read_text(path, MOST_BYTES, "a study file")
    try:
        return _study(_parsed(text, path), path.absolute().parent)
    except _Fault as fault:
        raise Refusal(f"{path.name}{_line_of(fault.key, text)}: {fault}") from None


def _parsed(text: str, path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause, _, place = str(error).partition(" (at ")
        lines = text.rstrip().split("\n")
        number = int(found[1]) if (found := re.match(r"line (\d+)", place)) else len(lines)
        raise Refusal(f"{path.name}, line {number}: {cause}{_advice(lines, number)}") from None


def _advice(lines: list[str], number: int) -> str:
    line = "".join(lines[number - 1 : number])
    if re.search(r"=\s*\[?[“”‘’]", line):
        return '; use straight "quotes", not curly ones'
    if "\\" in line:
        return f"; {BACKSLASHES}"
    return '; text goes in "quotes"' if re.search(r"=\s*\[?[^\W\d]", line) else ""


def _study(parsed: Mapping[str, Any], beside: Path) -> StudyFile:
    given = _table(parsed, KEYS, "key")
    for key in ("title", "consent", "game"):
        if key not in given:
            raise _Fault("", f"it has no `{key}`, which a study needs")
    game = _game(given["game"])
    learners = methods.offered(methods.TEACHING, game.traits)
    taught = [name for name in learners if methods.method(name).takes_presses]
    learner = _one_of("learner", given.get("learner", taught[0]), taught)
    folder = _folder(given.pop("folder"), beside) if "folder" in given else None
    if folder is None and given.get("numbered") is False:
        raise _Fault("numbered", "with no `folder`, only numbers can share participants out evenly")
    for key in FACTORS.keys() & given.keys():
        given[key] = _levels(key, given[key])
    given |= {
        "game": game.name,
        "learner": learner,
        "settings": _settings(given.get("settings", {}), game, learner),
        "wording": _table(given.get("wording", {}), Wordings.__struct_fields__, "wording"),
    }
    defaults = {"pace": game.teaching_pace, "numbered": folder is None}
    return StudyFile(_design(defaults | given), folder)


def _design(values: dict[str, Any]) -> Design:
    try:
        return msgspec.convert(values, Design, strict=False)
    except msgspec.ValidationError as error:
        cause, _, place = str(error).partition(" - at `$.")
        key = place.rstrip("`").rpartition(".")[2]
        for theirs, ours in (("str", "text"), ("float", "a number"), ("int", "a whole number")):
            cause = cause.replace(f"`{theirs}`", ours)
        raise _Fault(key, f"`{key}`: {cause[0].lower()}{cause[1:]}") from None


def _table(table: Any, known: Collection[str], what: str) -> dict[str, Any]:
    """With its keys in their usual spelling, and its text tidied."""
    if not isinstance(table, dict):
        raise _Fault(what, f"`{what}` is a section: write [{what}] on a line of its own")
    spelled, found = {_plain(key): key for key in known}, {}
    for key, value in table.items():
        if (name := spelled.get(_plain(key))) is None:
            advice = f"the keys here are {', '.join(known)}"
            if _plain(key) in KEYS:
                advice = "move it above the first [section]"
            raise _Fault(key, f"{key[:40]!r} is not known here; {advice}")
        if name in found:
            raise _Fault(key, f"`{name}` is given twice")
        found[name] = _tidied(key, value) if isinstance(value, str) else value
    return found


def _tidied(key: str, text: str) -> str:
    if _plain(key) == "folder":
        return text
    text = unicodedata.normalize("NFC", text)
    if re.search(r"[\0-\x08\x0b-\x1f\x7f]", text):
        raise _Fault(key, f"`{key}` holds a control character")
    if _plain(key) == "consent":
        return "\n".join(line.strip() for line in text.strip().split("\n"))
    return " ".join(text.split())


def _game(name: Any) -> Game:
    titles = {_plain(game.title): game.name for game in catalog.games()}
    return catalog.game(titles.get(_plain(name)) or _one_of("game", name, catalog.GAMES))


def _levels(key: str, listed: Any) -> list[str]:
    """In their usual order, so that the order in the file makes no difference."""
    known = get_args(FACTORS[key])
    wanted = [
        _one_of(key, each, known) for each in (listed if isinstance(listed, list) else [listed])
    ]
    if len(set(wanted)) < len(wanted):
        raise _Fault(key, f"`{key}` names something twice")
    return [level for level in known if level in wanted]


def _settings(table: Any, game: Game, learner: str) -> dict[str, Any]:
    """Defaults are written out, so that they are the same for all participants."""
    knobs = [*game.knobs("teach"), *methods.method(learner).knobs]
    given = _table(table, [knob.key for knob in knobs], "settings")
    return {k.key: _one_of(k.key, given.get(k.key, k.default), k.choices) for k in knobs}


def _one_of(key: str, value: Any, choices: Collection[Any]) -> Any:
    for choice in choices:
        if _plain(choice) == _plain(value):
            return choice
    listed = ", ".join(map(str, choices))
    raise _Fault(key, f"`{key}` cannot be {str(value)[:40]!r}; it can be {listed}")


def _folder(name: Any, beside: Path) -> Path:
    if not isinstance(name, str) or not 0 < len(name.strip()) <= 400:
        raise _Fault("folder", "`folder` needs a path in quotes")
    if not name.isprintable():
        raise _Fault("folder", f"`folder` holds a control character; {BACKSLASHES}")
    return beside / os.path.expanduser(name.strip())  # noqa: PTH111 - Path's can raise


def _plain(word: Any) -> str:
    """Letter case, spaces for dashes, and American spelling make no difference."""
    plain = re.sub(r"[\s_-]+", "-", str(word).strip().casefold())
    return plain.removesuffix(".0").replace("behavior", "behaviour")


def _line_of(key: str, text: str) -> str:
    spelled = re.escape(key).replace("behaviour", "behaviou?r")
    start = rf"""^[ \t]*(\[ *|\w+\.|\w+ *= *\{{.*?)?["']?{spelled}["']? *[=\].]"""
    found = key and re.search(start, text, re.IGNORECASE | re.MULTILINE)
    return f", line {text.count(chr(10), 0, found.start()) + 1}" if found else ""
