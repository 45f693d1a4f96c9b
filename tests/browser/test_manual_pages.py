import subprocess
import sys

import pytest
from helpers import ROOT

pytestmark = pytest.mark.slow


def test_the_reference_gives_each_config_fields_type_and_default(new_phone, tmp_path):
    pytest.importorskip("mkdocstrings")
    subprocess.run(
        [sys.executable, "-m", "mkdocs", "build", "--strict", "--quiet", "-d", tmp_path], cwd=ROOT, check=True
    )
    page = new_phone()
    page.goto((tmp_path / "api/index.html").as_uri())
    classes = page.locator(".doc-class:has(> h3[id$=Config], > h3[id$=Output])")
    rows = classes.locator("tbody tr:not(.doc-children tr)")
    cells = rows.evaluate_all("rows => rows.map(row => [...row.cells].map(cell => cell.innerText.trim()))")
    assert ["constituent_layers", "int", "1"] in [[row[0], row[1], row[-1]] for row in cells]
    assert [row[0] for row in cells if row[-1] == "required"] == []
    page.close()
