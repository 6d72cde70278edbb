"""run.py, which sets everything up."""

import runpy
import shutil
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.linux


@pytest.fixture
def script(tmp_path):
    return shutil.copy(Path(__file__).parents[1] / "run.py", tmp_path)


@pytest.mark.parametrize(("made", "used"), [("bin", ".venv"), ("Scripts", f".venv-{sys.platform}")])
def test_under_wsl_an_environment_made_by_windows_is_left_alone(script, tmp_path, made, used):
    (tmp_path / ".venv" / made).mkdir(parents=True)
    assert runpy.run_path(script)["VENV"] == tmp_path / used


def test_serve_goes_on_if_the_extra_cannot_be_installed(script, tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").touch()
    (tmp_path / ".venv").mkdir()
    started = []
    monkeypatch.setattr("subprocess.call", lambda command, **_: int(".[browser]" in command))
    monkeypatch.setattr("os.execv", lambda _, command: started.append(command))
    runpy.run_path(script)["main"](["serve"])
    assert started == [["hanoi", "serve"]]
    assert [path.name for path in (tmp_path / ".venv").iterdir()] == ["installed"]
