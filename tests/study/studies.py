"""Study files and participants for tests."""

from contextlib import closing

from game.store import database, players
from game.study import participation, study_file

PLAIN = (
    'title = "Rivals"\nconsent = "We record your presses."\ngame = "tetris"\nlearner = "tamer"\n'
)


def written(folder, more="", plain=PLAIN):
    folder.mkdir(exist_ok=True)
    (path := folder / "study.toml").write_text(plain + more, "utf-8")
    return path


def design_of(folder, more=""):
    return study_file.read(written(folder, more)).design


def enrolled(name, design, shared=None, number=None):
    with closing(database.connect()) as db:
        return participation.enrol(db, players.find_or_add(db, name).id, design, shared, number)


def holding(folder, *secrets):
    """The files under a folder in whose name or bytes any of these words are."""
    files = [path for path in folder.rglob("*") if path.is_file()]
    return [p for p in files if any(s in p.name or s.encode() in p.read_bytes() for s in secrets)]
