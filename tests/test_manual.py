import re
import shutil

import pytest
from helpers import ROOT

SNIPPET = re.compile(r"```python\n(.*?)```", re.DOTALL)
SHOWN = re.compile(r"# prints (.*)")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if SNIPPET.search(page.read_text(encoding="utf-8"))], ids=lambda page: page.name
)
def test_the_manuals_python_runs_and_prints_what_it_says(page, hub, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for snippet in SNIPPET.findall(page.read_text(encoding="utf-8")):
        exec(snippet, {})
        printed, shown = capsys.readouterr().out, SHOWN.findall(snippet)
        assert printed and [value for value in shown if value not in printed] == [], printed


def test_the_readmes_first_command_prints_the_answer_that_it_promises(cli, monkeypatch):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    photo, question = re.search(r'viconsformer ask (\S+) "(.*?)"', readme).groups()
    monkeypatch.chdir(ROOT)
    assert cli("ask", photo, question).startswith(re.search(r"That prints `(.*?)`", readme)[1])


def test_the_readmes_links_lead_somewhere():
    targets = re.findall(r'(?:\]\(|src=")([^)#"]+)', (ROOT / "README.md").read_text(encoding="utf-8"))
    assert targets and [target for target in targets if not (ROOT / target).exists()] == []
