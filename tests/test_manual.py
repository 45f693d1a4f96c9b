import re
import shutil

import pytest
from helpers import ROOT

SNIPPET = re.compile(r"```python\n(.*?)```", re.DOTALL)
PAGES = [
    ROOT / "README.md",
    *sorted((ROOT / "docs").glob("*.md")),
]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if SNIPPET.search(page.read_text(encoding="utf-8"))], ids=lambda page: page.name
)
def test_the_manuals_python_runs(page, hub, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for snippet in SNIPPET.findall(page.read_text(encoding="utf-8")):
        exec(snippet, {})
        assert capsys.readouterr().out


def test_the_readmes_links_lead_somewhere():
    targets = re.findall(r'(?:\]\(|src=")([^)#"]+)', (ROOT / "README.md").read_text(encoding="utf-8"))
    assert targets and [target for target in targets if not (ROOT / target).exists()] == []
