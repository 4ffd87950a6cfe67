from pathlib import Path

import contents

from learners import methods


def test_modules_that_are_imported_by_name_and_data_are_found():
    by_name = {place.split(":")[0] for place in (methods.TEACHING | methods.CLONING).values()}
    assert by_name | {"game.tron.front", "levels"} <= set(contents.modules())
    assert {"Inter-Regular.ttf", "walled.txt"} <= {Path(file).name for file, _ in contents.data()}


def test_extras_and_tools_are_left_out_but_no_dependency_is():
    unwanted = set(contents.unwanted())
    assert {"gymnasium", "pettingzoo", "dask", "distributed", "pytest", "mypy"} <= unwanted
    assert not unwanted & {"game", "pygame", "numba", "llvmlite", "nacl", "_cffi_backend"}


def test_licences_are_gathered(tmp_path):
    text = Path(contents.licences(tmp_path)[0]).read_text("utf-8")
    for title in ("Understudy", "The font Inter", "Python", "pygame-ce", "llvmlite", "Native"):
        assert f"=\n{title}" in text
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in text
