"""Collecting participants' results files."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from game.refusal import Refusal
from game.study import participation, results, study_file
from game.study.design import Design
from game.study.results import Results

MOST_FILES = 5000


@dataclass
class Gathered:
    design: Design
    everyone: list[Results]
    remarks: list[str]
    """Each file that was left out, and anything else that the researcher should look into."""

    @property
    def simulated(self) -> bool:
        return self.everyone[0].heading.simulated


def gather(paths: Sequence[Path]) -> Gathered:
    """From results files, folders of them, and a study file, which stands for its own folder."""
    studies = [study_file.read(path) for path in paths if path.suffix.lower() == ".toml"]
    places = [path for path in paths if path.suffix.lower() != ".toml"]
    if len(studies) > 1:
        raise Refusal("name one study file at a time")
    if not places and studies[0].folder is None:
        raise Refusal("this study has no shared folder; add the folder that holds the results")
    places = places or [participation.folder_in(folder, d) for d, folder in studies if folder]
    found, remarks = _read_all(places, studies[0].design if studies else None)
    if not found:
        cause = f" ({remarks[0].removesuffix('.')})" if remarks else ""
        raise Refusal(f"there are no usable results in {', '.join(map(str, places))}{cause}")
    if len({each.heading.design.key for each in found}) > 1:
        raise Refusal("these results are from several studies; add the study file that you mean")
    if len({each.heading.simulated for each in found}) > 1:
        raise Refusal(
            "simulated participants are mixed with real ones; keep them in separate folders"
        )
    # A file that was sent twice, or a conflict copy: the fullest counts.
    found.sort(key=lambda each: (each.heading.code, len(each.steps), each.written))
    everyone = list({each.heading.code: each for each in found}.values())
    return Gathered(everyone[0].heading.design, everyone, remarks + list(_oddities(everyone)))


def _read_all(places: Sequence[Path], wanted: Design | None) -> tuple[list[Results], list[str]]:
    files = sorted({file for place in places for file in _files_in(place)})
    if len(files) > MOST_FILES:
        raise Refusal(f"a report takes at most {MOST_FILES:,} results files")
    found, remarks = [], []
    for file in files:
        try:
            each = results.read(file)
            if wanted and each.heading.design.key != wanted.key:
                raise Refusal(
                    f"{file.name}: it is from another study, or another version of this one"
                )
            found.append(each)
        except Refusal as refusal:
            remarks.append(f"Skipped {refusal}.")
    return found, remarks


def _files_in(place: Path) -> list[Path]:
    if not place.exists():
        raise Refusal(f"{place} does not exist; has anyone joined yet, and is its drive connected?")
    if not place.is_dir():
        return [place]
    named = (file for file in place.rglob("*") if results.SUFFIX in file.name.lower())
    return [file for file in named if not file.name.startswith(".")]


def _oddities(everyone: list[Results]) -> Iterator[str]:
    numbers = Counter(each.heading.number for each in everyone if each.heading.number)
    for number, times in sorted(numbers.items()):
        if times > 1:
            yield f"Number {number} was typed by {times} participants; all of them are counted."
    if (texts := len({each.heading.design.consent for each in everyone})) > 1:
        yield f"Participants agreed to {texts} different consent texts; each file holds its own."
