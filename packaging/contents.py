"""What goes into a frozen build, found from the tree and from pyproject.toml."""

import os
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement
from project import DEPENDENCIES, HERE, IDENTIFIER, PACKAGES, ROOT, VERSION, run

Placed = tuple[str, str]  # a file or folder, and the folder of the build that it goes in

UNUSED = ["pip", "pygments", "readline", "tkinter"]
UNUSED += ["numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool"]
# Every system has its own, and an older copy would break its graphics drivers.
SYSTEM_LIBRARIES = ("libstdc++.so", "libgcc_s.so", "ucrtbase.dll", "api-ms-win-")
LICENCE = re.compile(r"(licen[cs]e|copying|notice|lgpl)[^/]*(?<!\.py)(?<!\.pyc)$", re.IGNORECASE)

_CARD = f"{IDENTIFIER}.card"
MAC_PROPERTIES = {
    "NSHighResolutionCapable": True,
    "LSApplicationCategoryType": "public.app-category.arcade-games",
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": "Understudy agent card",
            "CFBundleTypeRole": "Viewer",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_CARD],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _CARD,
            "UTTypeDescription": "Understudy agent card",
            "UTTypeConformsTo": ["public.data"],
            "UTTypeTagSpecification": {"public.filename-extension": ["understudy"]},
        }
    ],
}


def modules() -> list[str]:
    """All of our own, since many are imported by name."""
    paths = (path.with_suffix("") for path in _own_files() if path.suffix == ".py")
    return [".".join(path.parts).removesuffix(".__init__") for path in paths]


def data() -> list[Placed]:
    return [(str(ROOT / path), str(path.parent)) for path in _own_files() if path.suffix != ".py"]


def unwanted() -> list[str]:
    """Whatever else is installed beside the game: its extras and the developer's tools."""
    needed = {*_dependencies(), "understudy"}
    owners = metadata.packages_distributions()
    others = [module for module in owners if needed.isdisjoint(owners[module])]
    return [*UNUSED, *(module for module in others if module not in PACKAGES)]


def without_system_libraries(binaries: list[Any]) -> list[Any]:
    return [entry for entry in binaries if not entry[0].startswith(SYSTEM_LIBRARIES)]


def kernels(work: str) -> Placed:
    folder = Path(work, "kernels")
    shutil.rmtree(folder, ignore_errors=True)
    run(sys.executable, HERE / "precompile.py", folder, env=os.environ | {"PYTHONPATH": str(ROOT)})
    return str(folder / "*.kernel"), "learners/compiled"


def licences(work: str) -> Placed:
    gathered = Path(work, "LICENCES.txt")
    texts = [f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{text}\n\n" for title, text in _licences()]
    gathered.write_text("".join(texts), "utf-8")
    return str(gathered), "."


def icon() -> str | None:
    suffix = {"win32": "ico", "darwin": "icns"}.get(sys.platform)
    return suffix and str(ROOT / "assets" / f"icon.{suffix}")


def windows_version() -> Any:
    """What Explorer and the task manager show for the program."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, re.findall(r"\d+", VERSION)[:3]), 0)
    words = {"FileDescription": "Understudy", "ProductName": "Understudy", "FileVersion": VERSION}
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in words.items()])
    language = info.VarFileInfo([info.VarStruct("Translation", [0x409, 0x4B0])])
    parts = [info.StringFileInfo([table]), language]
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), parts)


def _own_files() -> list[Path]:
    paths = (path for package in PACKAGES for path in (ROOT / package).rglob("*") if path.is_file())
    return sorted(path.relative_to(ROOT) for path in paths if "__pycache__" not in path.parts)


def _dependencies() -> dict[str, metadata.Distribution]:
    found, waiting = {}, list(DEPENDENCIES)
    while waiting:
        wanted = Requirement(waiting.pop())
        if wanted.name not in UNUSED and (not wanted.marker or wanted.marker.evaluate()):
            package = metadata.distribution(wanted.name)
            if package.name not in found:
                found[package.name] = package
                waiting += package.requires or []
    return found


def _licences() -> Iterator[tuple[str, str]]:
    yield "Understudy", _read(ROOT / "LICENSE")
    for path in sorted((ROOT / "assets" / "fonts").glob("*.txt")):
        yield f"The font {path.stem.split('-')[0]}", _read(path)
    homes = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    yield "Python", _read(next(path for home in homes for path in home.glob("LICENSE*")))
    for name, package in sorted(_dependencies().items()):
        paths = [path.locate() for path in package.files or [] if LICENCE.match(path.name)]
        if not paths:
            raise FileNotFoundError(f"{name} came without a licence to ship")
        yield f"{name} {package.version}", "\n\n".join(_read(Path(path)) for path in paths)
    yield "Native libraries", _read(HERE / "native-libraries.txt")


def _read(path: Path) -> str:
    return path.read_text("utf-8", "replace")
