"""Commands in a process of their own, in the conditions that Windows gives them."""

import os
import subprocess
import sys

import pytest


def call(preamble, *arguments, **variables):
    program = f"import os, sys\n{preamble}\nfrom lifeapp.cli import main\nmain()"
    return subprocess.run(
        [sys.executable, "-c", program, *arguments],
        env=os.environ | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=60,
    )


@pytest.mark.parametrize("command", ["patterns", "rules"])
def test_a_pipe_gets_utf_8_whatever_the_code_page(command):
    result = call("sys.stdout.reconfigure(encoding='cp1252')", command)
    assert (result.returncode, result.stderr) == (0, b"")
    assert result.stdout == call("", command, PYTHONIOENCODING="utf-8").stdout


def test_an_encoding_that_was_asked_for_is_kept():
    result = call("", "rules", PYTHONIOENCODING="cp1252")
    text = call("", "rules", PYTHONIOENCODING="utf-8").stdout.decode()
    assert (result.returncode, result.stdout) == (0, text.encode("cp1252", "replace"))


def test_an_unwritable_folder_is_tried_only_once(tmp_path):
    denied = """
refused = []
def refuse(event, arguments):
    if event == "open" and str(arguments[0]).startswith(os.environ["DENIED"] + os.sep):
        refused.append(arguments)
        if len(refused) > 1:
            os._exit(9)
        raise PermissionError(13, "Permission denied")
sys.addaudithook(refuse)
import tempfile, types
tempfile._os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
tempfile._O_TMPFILE_WORKS = False
"""
    output = str(tmp_path / "a.rle")
    result = call(denied, "run", "glider", "-g", "1", "-o", output, DENIED=str(tmp_path))
    assert result.returncode == 1 and b"cannot be written: Permission denied" in result.stderr
