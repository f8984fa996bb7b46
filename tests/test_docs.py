"""The manual's examples run, print what they say they print, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "patterns/README.md", *sorted(ROOT.glob("docs/*.md"))]


def examples(language, wanted=""):
    return [
        pytest.param(block, id=page.name)
        for page in PAGES
        for block in re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))
        if re.search(wanted, block, re.MULTILINE)
    ]


def in_shell(commands, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    result = subprocess.run(
        ["sh", "-ec", commands],
        cwd=folder,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.parametrize("code", examples("python"))
def test_python_prints_what_its_comments_say(code, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"(?m)^print\(.*\)  # (.*)", code)


@pytest.mark.parametrize("session", examples("console"))
def test_a_command_prints_what_is_shown(session, tmp_path):
    for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n|\n)*)", session):
        assert in_shell(command, tmp_path).split() == shown.split()


@pytest.mark.parametrize("commands", examples("sh", r"^lifeapp (run|render|identify) "))
def test_commands_succeed_and_write_their_files(commands, tmp_path):
    in_shell(commands, tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == set(re.findall(r"-o (\S+)", commands))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^#)]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


def test_the_front_page_links_every_page():
    linked = set(re.findall(r"\]\(docs/([\w-]+\.md)", PAGES[0].read_text("utf-8")))
    assert linked == {page.name for page in ROOT.glob("docs/*.md")}
