"""Saving a report costs nobody's file, and no marks."""

import json
import os
from pathlib import Path

import pytest
from homework import CLASS
from samples import PYTHON, write

import hanoilab
from hanoilab.grading import write_report
from hanoilab.grading.reports.saving import check_destination


def test_reports_replace_earlier_reports_and_are_nobodys_work(hanoi, homework):
    options = [f"-oclass/report.{suffix}" for suffix in ("html", "csv", "json")]
    for lang in ("it", "en"):
        assert hanoi("grade", "lesson-moves", "class", "--lang", lang, *options).returncode == 0
    report = json.loads((homework / "report.json").read_text("utf-8"))
    assert (len(report["submissions"]), len(report["left_out"])) == (len(CLASS), 3)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("class/Ana.py", PYTHON),
        ("catalogue.csv", "name,score\nAna,10\n"),
        ("marks.csv", "name,score,verdict,message,hint,language,path,my remarks\n"),
        ("index.html", "<!doctype html><title>My lesson</title>"),
        ("settings.json", "{}"),
    ],
    ids=lambda text: text[:13],
)
def test_no_other_file_is_overwritten(refusal, homework, tmp_path, name, content):
    write(tmp_path, {name: content})
    assert name in refusal("grade", "lesson-moves", "class", "-o", "new.html", "-o", name)
    assert (tmp_path / name).read_text("utf-8") == content
    assert not (tmp_path / "new.html").exists()


def test_a_report_that_cannot_be_written_is_refused_before_the_work(refusal):
    assert "Cannot write no/r.html" in refusal("grade", "any", "missing.py", "-o", "no/r.html")


def test_a_spreadsheet_open_in_excel_costs_no_marks(homework, tmp_path, monkeypatch):
    marks, report = tmp_path / "marks.csv", hanoilab.grade("lesson-moves", homework / "Bob.py")
    marks.write_text(old := "name,score,verdict,message,hint,language,path\n")
    opened, replace = Path.open, os.replace

    def refuse(path):
        if Path(path) == marks:
            raise PermissionError(13, "The file is in use")

    monkeypatch.setattr(
        Path,
        "open",
        lambda path, mode="r", *args, **keys: (
            ("+" in mode and refuse(path)) or opened(path, mode, *args, **keys)
        ),
    )
    monkeypatch.setattr(os, "replace", lambda draft, path: refuse(path) or replace(draft, path))
    with pytest.raises(hanoilab.HanoiError, match="close it"):
        check_destination(marks)
    assert "marks.new1.csv" in str(write_report(report, marks))
    assert marks.read_text() == old
    assert '"Bob",17' in (tmp_path / "marks.new1.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--feedback", "moodle.zip"], "also the input"),
        (["--feedback", "other.zip"], "not an earlier report"),
        (["--feedback", "f.html"], "ends in .zip"),
        (["-o", "new.cpp"], "a program's name"),
    ],
)
def test_no_work_is_overwritten(refusal, moodle, tmp_path, arguments, cause):
    (tmp_path / "other.zip").write_bytes(content := (tmp_path / "moodle.zip").read_bytes())
    assert cause in refusal("grade", "lesson-moves", "moodle.zip", *arguments)
    assert {path.read_bytes() for path in tmp_path.iterdir()} == {content}
