"""The installers in dist/, each tried on a clean system. Too slow for every run, so name it:

    pytest tests/packaging/installers.py

It needs root (for debootstrap), wine, qemu-user, Xvfb, xdotool and ImageMagick.
Pictures go to build/pictures.
"""

import getpass
import json
import os
import shlex
import shutil
import subprocess

import pytest
import smoke
import wine
from build_linux import ARCHIVE, DEB
from build_windows import SETUP
from project import BUILD, HERE, run

from tests.ui.real_window import RealWindow, display, tour

PLAYER = 1000  # an ordinary user's id
ARRIVED = "has arrived"


@pytest.fixture
def screen(monkeypatch):
    """A display, for a game that has to find the user's data folder by itself."""
    for name in ("UNDERSTUDY_HOME", "NUMBA_CACHE_DIR", "SDL_VIDEODRIVER"):
        monkeypatch.delenv(name, raising=False)
    with display() as name:
        monkeypatch.setenv("DISPLAY", name)
        yield name


def picture(name):
    (BUILD / "pictures").mkdir(parents=True, exist_ok=True)
    run("import", "-window", "root", BUILD / "pictures" / f"{name}.png")


class Debian:
    def __init__(self, root):
        self.root, self.home = root, root / "home/player"
        self.data = self.home / ".local/share/Understudy"

    def as_root(self, *command):
        settings = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        return run("chroot", self.root, *command, env=settings, stdout=subprocess.PIPE).stdout

    def as_player(self, program):
        """A command here that runs the program there."""
        folder = f'--wd="$(case $PWD in {self.root}/*) pwd;; *) echo /;; esac)"'
        enter = f"unshare --mount-proc --root={self.root} {folder} -S {PLAYER} -G {PLAYER}"
        settings = "env HOME=/home/player PATH=/usr/bin"
        script = self.root.with_name("understudy")
        script.write_text(f'#!/bin/sh\nexec {enter} {settings} {shlex.quote(program)} "$@"\n')
        script.chmod(0o755)
        return script


@pytest.fixture(scope="module")
def debian(tmp_path_factory):
    """The smallest Debian, with no Python, and the .deb installed by apt."""
    base, system = BUILD / "debian", Debian(tmp_path_factory.mktemp("linux") / "root")
    if not base.exists():
        run("debootstrap", "--variant=minbase", "bookworm", base.with_suffix(".part"))
        base.with_suffix(".part").rename(base)
    run("cp", "--archive", base, system.root)
    shutil.copy(DEB, system.root / "tmp")
    (system.root / "dev/shm").chmod(0o1777)
    twin = system.root / system.root.relative_to("/")  # so that a path means the same on both sides
    twin.parent.mkdir(parents=True)
    twin.symlink_to("/")
    system.as_root("useradd", "--create-home", f"--uid={PLAYER}", "player")
    system.as_root("apt-get", "update")
    system.as_root("apt-get", "install", "--yes", "--no-install-recommends", f"/tmp/{DEB.name}")
    assert not list(system.root.glob("usr/bin/python*"))
    yield system
    shutil.rmtree(system.root)


def test_linux_archive_runs_from_an_odd_folder_that_it_cannot_write(debian, screen):
    odd = debian.root / "srv" / smoke.FOLDER
    odd.mkdir()
    run("tar", "-xzf", ARCHIVE, "-C", odd)
    user = smoke.User(debian.as_player(str(odd / "understudy/understudy")), debian.home)
    os.chown(user.folder, PLAYER, PLAYER)
    smoke.try_everything(user, user.program, kernels=True)


def test_linux_deb_plays_opens_cards_and_keeps_data(debian, screen):
    program = debian.as_player("understudy")
    with RealWindow(screen, debian.data, [program]) as window:
        picture("linux-home")
        tour(window)
        picture("linux-challenge")
        clone = window.value("SELECT name FROM agents WHERE kind = 'clone'")
    assert not list(debian.home.glob(".cache/**/*.kernel"))

    debian.as_root("apt-get", "install", "--yes", "shared-mime-info", "desktop-file-utils")
    debian.as_root("dpkg", "--install", f"/tmp/{DEB.name}")  # as an upgrade does
    debian.as_root("desktop-file-validate", "/usr/share/applications/understudy.desktop")
    share = debian.root / "usr/share"
    assert "x-understudy-card:*.understudy" in (share / "mime/globs2").read_text()
    assert "card=understudy.desktop" in (share / "applications/mimeinfo.cache").read_text()
    run(program, "agent", "export", clone, "/tmp/a card.understudy")
    opening = [program, "open", "/tmp/a card.understudy"]
    with RealWindow(screen, debian.data, opening, first_place=ARRIVED):
        picture("linux-card")

    debian.as_root("dpkg", "--purge", "understudy")
    assert not (debian.root / "opt/understudy").exists()
    assert (debian.data / "understudy.db").exists()


@pytest.mark.parametrize("processor", ["Nehalem", "SandyBridge", "Haswell"])
def test_linux_kernels_run_on_older_processors(processor, tmp_path, monkeypatch):
    monkeypatch.delenv("OPENBLAS_CORETYPE", raising=False)  # numpy must choose for itself too
    run("tar", "-xzf", ARCHIVE, "-C", tmp_path)
    folder = tmp_path / "understudy"
    # Without these, the program would start itself again, outside the emulator.
    started = {"LD_LIBRARY_PATH": folder / "_internal", "_PYI_PARENT_PROCESS_LEVEL": "-1"}
    started |= {"_PYI_ARCHIVE_FILE": folder / "understudy", "NUMBA_CACHE_DIR": tmp_path / "cache"}
    trial = ["evaluate", "tetris/dellacherie", "--rules=classic-small", "--games=2", "--json"]

    def scores(*emulator):
        command = *emulator, folder / "understudy", *trial
        done = run(*command, env=os.environ | started, stdout=subprocess.PIPE)
        return json.loads(done.stdout)["scores"]

    assert scores("qemu-x86_64", "-cpu", processor) == scores()
    assert not (tmp_path / "cache").exists()
    shutil.rmtree(folder)


class Windows(wine.Wine):
    def __init__(self, prefix):
        super().__init__(prefix)
        user = self.drive / "users" / getpass.getuser()
        self.folder = user / "AppData/Local/Programs/Understudy"
        self.data = user / "AppData/Local/Understudy"
        self.menu = user / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs"

    def opening(self, path, **options):
        """The window that a double click on this file gives."""
        command = ["sh", "-c", 'wine start /unix "$0" && exec wineserver --wait', path]
        window = RealWindow(self.settings["DISPLAY"], self.data, command, **options)
        window.environment = self.settings
        return window

    def close(self):
        self.run("taskkill", "/im", "understudy-window.exe")
        self.settle()  # so no worker is left


@pytest.fixture
def windows(screen, tmp_path):
    with Windows(tmp_path / "prefix") as system:
        system.run(SETUP, "/S")
        yield system
    shutil.rmtree(tmp_path / "prefix", ignore_errors=True)


def test_windows_commands(windows):
    programs = windows.folder / "understudy.exe", windows.folder / "understudy-window.exe"
    console, window = map(wine.windows_path, programs)
    print(windows.run(wine.PYTHON, HERE / "smoke.py", "--kernels", console, "--window", window))


def test_windows_plays_upgrades_opens_cards_and_keeps_data(windows):
    with windows.opening(windows.menu / "Understudy.lnk") as window:
        picture("windows-home")
        tour(window)
        picture("windows-challenge")
        clone = window.value("SELECT name FROM agents WHERE kind = 'clone'")
        with pytest.raises(SystemExit):
            windows.run(SETUP, "/S")  # not while the game is open
        windows.close()
    assert not list(windows.data.rglob("*.kernel"))

    stale = windows.folder / "_internal/learners/compiled/stale.kernel"
    stale.touch()
    windows.run(SETUP, "/S")
    assert not stale.exists()

    card = windows.drive / f"{smoke.FOLDER}.understudy"
    windows.run(windows.folder / "understudy.exe", "agent", "export", clone, f"C:/{card.name}")
    for key in (".understudy", "Understudy.Card"):  # unlike Windows, wine ignores a user's own
        windows.run("reg", "copy", rf"HKCU\Software\Classes\{key}", rf"HKCR\{key}", "/s", "/f")
    with windows.opening(card, first_place=ARRIVED):
        picture("windows-card")
        windows.close()
    assert not (windows.data / "understudy.log").exists()

    windows.run(windows.folder / "uninstall.exe", "/S")
    windows.settle()
    assert not windows.folder.exists()
    assert not list(windows.menu.glob("Understudy*"))
    assert "Understudy.Card" not in windows.drive.with_name("user.reg").read_text()
    assert (windows.data / "understudy.db").exists()
