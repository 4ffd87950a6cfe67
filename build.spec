# The one-folder build, in dist/:  pyinstaller build.spec [-- --kernels]
import argparse
import sys

sys.path.insert(0, f"{SPECPATH}/packaging")
import contents
import project

parser = argparse.ArgumentParser("pyinstaller build.spec --")
parser.add_argument("--kernels", action="store_true", help="ship the kernels already compiled")
options = parser.parse_args()

data = [*contents.data(), contents.licences(workpath)]
if options.kernels:
    data.append(contents.kernels(workpath))

found = Analysis(
    ["main.py"],
    hiddenimports=contents.modules(),
    datas=data,
    excludes=contents.unwanted(),
    runtime_hooks=[f"{SPECPATH}/packaging/own_libraries.py"] if sys.platform == "linux" else [],
    # Bytecode starts quickly from a read-only folder; the source is for numba and crash logs.
    module_collection_mode=dict.fromkeys(project.PACKAGES, "pyz+py"),
)
archive = PYZ(found.pure)


def program(name, console):
    return EXE(
        archive,
        found.scripts,
        [("X utf8", None, "OPTION")],
        name=name,
        console=console,
        exclude_binaries=True,
        icon=contents.icon(),
        version=contents.windows_version() if sys.platform == "win32" else None,
    )


programs = [program("understudy", console=sys.platform != "darwin")]
if sys.platform == "win32":  # where a program has either a console always, or never
    programs.append(program("understudy-window", console=False))

folder = COLLECT(
    *programs, contents.without_system_libraries(found.binaries), found.datas, name="understudy"
)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Understudy.app",
        icon=contents.icon(),
        version=project.VERSION,
        bundle_identifier=project.IDENTIFIER,
        info_plist=contents.MAC_PROPERTIES,
    )
