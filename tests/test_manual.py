"""The manual's examples print what it says they do, and its links lead somewhere."""

import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def examples(page):
    """Yield each `$ command`, with its `> ` lines, and the output shown after it."""
    for block in re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        for command, output in re.findall(
            r"^\$ (.*\n(?:>.*\n)*)((?:[^$].*\n|\n)*?)(?=\$|\Z)", block, re.M
        ):
            yield re.sub(r"(?m)^> ?", "", command), output


def run(command, folder):
    result = subprocess.run(command, shell=True, cwd=folder, capture_output=True, encoding="utf-8")
    assert (result.stderr, result.returncode < 2) == ("", True), command
    return result.stdout


@pytest.mark.linux
@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(examples(page))], ids=lambda page: page.name
)
def test_console_examples(page, tmp_path):
    for command, shown in examples(page):
        printed = run(command, tmp_path)
        assert printed == shown or not shown, command


def test_recipes_for_judges(tmp_path):
    page = (ROOT / "docs/pupils.md").read_text("utf-8")
    recipes = re.findall(r"\| `(hanoi [^`]+)` \| `([^`]+)` \|", page)
    assert len(recipes) == 5
    for command, answer in recipes:
        assert run(command, tmp_path) == answer + "\n"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
            assert anchor in [
                re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in headings
            ]
