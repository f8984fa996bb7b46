import os
import subprocess
import sys
import zipfile

import pytest

from tests.small_table import MARCH


def start(preamble="", **variables):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {key: value for key, value in os.environ.items() if key not in hidden}
    script = f"import sys\n{preamble}\nfrom lifeapp.ui.app import main\nsys.exit(main())"
    return subprocess.run(
        [sys.executable, "-c", script],
        env=environment | variables,
        capture_output=True,
        text=True,
        timeout=60,
    )


def test_the_window_is_built_before_anything_slow_is_loaded(tmp_path):
    preamble = """
from lifeapp.library.shipped import shipped_entries
from lifeapp.ui.window import MainWindow
def report(window, *_):
    later = "aiming.collisions objects.panel rules.picker states.palette view.changes".split()
    slow = {"numba", "pyqtgraph", "PIL", "OpenGL", *(f"lifeapp.ui.features.{n}" for n in later)}
    slow &= set(sys.modules)
    print(sorted(slow), shipped_entries.cache_info().currsize)
    sys.exit()
MainWindow._restore_layout = report
"""
    homes = {f"LIFEAPP_{kind}_DIR": str(tmp_path) for kind in ("CONFIG", "DATA", "STATE")}
    assert start(preamble, QT_QPA_PLATFORM="offscreen", **homes).stdout == "[] 0\n"


def test_kernels_wait_for_the_first_frame_and_python_is_left_as_it_was(tmp_path):
    preamble = """
import builtins, gc, os
from lifeapp.engines import warmup
from lifeapp.ui import app
plain_import, warmup._LONGEST_POSTPONEMENT = builtins.__import__, 60
def report():
    from PySide6.QtWidgets import QApplication
    def later():
        print(warmup._may_load.is_set(), gc.isenabled(), builtins.__import__ is plain_import)
        sys.stdout.flush()
        os._exit(0)
    print(warmup._may_load.is_set())
    [window] = [each for each in QApplication.topLevelWidgets() if hasattr(each, "opened")]
    window.opened.connect(later)
app.freeze_imports = report
warmup.load = warmup._compile_in_child = lambda package: None
"""
    homes = {f"LIFEAPP_{kind}_DIR": str(tmp_path) for kind in ("CONFIG", "DATA", "STATE")}
    printed = start(preamble, QT_QPA_PLATFORM="offscreen", **homes).stdout
    assert printed.splitlines() == ["False", "True True True"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize(
    ("preamble", "variables", "advice"),
    [
        ("", {}, "no display"),
        ("", {"QT_QPA_PLATFORM": "nonesuch"}, "Unset QT_QPA_PLATFORM"),
        (
            "sys.modules['PySide6.QtWidgets'] = None",
            {"QT_QPA_PLATFORM": "offscreen"},
            "apt install",
        ),
    ],
)
def test_a_window_that_cannot_open_says_what_to_do(preamble, variables, advice):
    result = start(preamble, **variables)
    assert result.returncode == 1
    assert advice in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize(("system", "advice"), [("win32", "Visual C++"), ("darwin", "macOS")])
def test_the_advice_on_qt_fits_the_system(system, advice):
    broken = "import lifeapp.ui.app, PySide6.QtCore; sys.modules['PySide6.QtWidgets'] = None"
    said = start(f"{broken}; sys.platform = {system!r}").stderr
    assert advice in said and "apt" not in said


def test_without_a_console_a_bad_file_is_explained_in_a_box():
    preamble = """
from PySide6.QtWidgets import QMessageBox
QMessageBox.exec = lambda box: print(ascii(box.text()), file=sys.__stdout__)
sys.stdout = sys.stderr = None
sys.argv[1:] = ["nowhere.rle"]
from lifeapp.cli import gui
gui.main()
"""
    result = start(preamble, QT_QPA_PLATFORM="offscreen")
    assert result.returncode == 1 and "nowhere.rle" in result.stdout


@pytest.mark.parametrize(
    ("name", "titles"),
    [
        ("both.zip", ["Open from the Archive", "Missing Rule Table"]),
        ("both.zip/a.rle", ["Missing Rule Table"]),
    ],
)
def test_what_the_command_line_leaves_open_is_asked_in_the_window(tmp_path, name, titles):
    with zipfile.ZipFile(tmp_path / "both.zip", "w") as archive:
        archive.writestr("a.rle", "x = 1, y = 1, rule = March\nA!")
        archive.writestr("b.rle", "2o!")
    (table := tmp_path / "elsewhere.rule").write_text(MARCH)
    preamble = f"""
import os, pathlib
from lifeapp.cli import main
from lifeapp.ui.common import opening, reading_forms
reading_forms.Form.open = lambda form: (print(form.windowTitle()), form.accept())
reading_forms.ask_for_table = lambda _, chosen: chosen(pathlib.Path({str(table)!r}))
def shown(context, reading, *_, select):
    print(reading.pattern.rule, select, flush=True)
    os._exit(0)
opening.show_reading = shown
main([{str(tmp_path / name)!r}])
"""
    homes = {f"LIFEAPP_{kind}_DIR": str(tmp_path) for kind in ("CONFIG", "DATA", "STATE")}
    result = start(preamble, QT_QPA_PLATFORM="offscreen", **homes)
    assert result.stdout.splitlines() == [*titles, "March True"]
