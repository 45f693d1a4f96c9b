from pathlib import Path

import numpy as np
import pytest
import yaml
from helpers import ROOT, read_json, write_json

from viconsformer.comparison import run
from viconsformer.comparison.statistics import paired_interval
from viconsformer.comparison.study import STUDIES, load_study
from viconsformer.comparison.tables import latex_table, markdown_table
from viconsformer.models.registry import resolve_architecture


def test_the_interval_matches_the_normal_one_and_resamples_whole_pictures():
    differences = np.random.default_rng(0).normal(1, 2, 400)
    margin = 1.96 * differences.std() / 20
    expected = pytest.approx((differences.mean() - margin, differences.mean() + margin), abs=0.02)
    assert paired_interval(differences, range(400)) == expected
    assert paired_interval(differences.repeat(9), np.arange(400).repeat(9)) == expected


def test_names_stay_text_in_both_tables():
    rows = [["System"], [r"a|b <i> \input{x} 50% & _c_"]]
    assert r"| a\|b &lt;i&gt; \\input{x} 50% &amp; \_c\_ |" in markdown_table("t", rows, "c")
    assert r"a\textbar{}b \textless{}i\textgreater{} \textbackslash{}input\{x\} 50\% \& \_c\_ \\" in latex_table(
        "t", rows, "c"
    )


@pytest.mark.parametrize(
    "path", [*sorted(STUDIES.glob("*.yaml")), ROOT / "examples/link_study.yaml"], ids=lambda path: path.stem
)
def test_each_row_of_a_shipped_study_is_a_different_valid_recipe(path, monkeypatch):
    monkeypatch.setattr(run, "_VECTOR_FILES", ())
    for name in ("GapLinks", "NonlinearLinks"):
        resolve_architecture(f"{ROOT / 'examples/link_variants.py'}:{name}")
    study = load_study(str(path))[1]
    folders = [run._runs(study, row, 0, {}, Path())[-1].folder for row in study.rows if not row.skip]
    assert len(set(folders)) == len(folders)


def test_a_study_runs_once_and_sets_outside_answers_beside_ours(cli, data_folder, tmp_path, monkeypatch):
    records = read_json(data_folder / "test.json")["annotations"]
    write_json(tmp_path / "oracle.json", {each["id"]: each["answers"][0] for each in records})
    rows = [
        {"name": "ours"},
        {"name": "LaTr", "settings": {"architecture": "latr"}, "pretraining": {"objective": "layout"}, "seeds": [0]},
        {"name": "oracle", "answers": "oracle.json"},
        {"name": "other", "skip": "no weights"},
    ]
    study = {"recipe": "quickstart", "settings": {"max_new_tokens": 1, "batch_size": 4}, "seeds": [0, 1], "rows": rows}
    (tmp_path / "mine.yaml").write_text(yaml.safe_dump(study))
    command = ["compare", tmp_path / "mine.yaml", "--data", data_folder, "--output", tmp_path / "out", "--max_steps", 1]
    table = cli(*command)
    assert "| ours | 2 | 0.0 ± 0.0 |" in table and "| oracle | 1 | 100.0 | 100.0 | +100.0 (+100.0 to +100.0) |" in table
    assert "Not run: no weights" in table and len(list((tmp_path / "out/runs").iterdir())) == 4
    assert r"oracle & 1 & 100.0" in (tmp_path / "out/mine.tex").read_text(encoding="utf-8")

    monkeypatch.delattr(run, "train")
    assert cli(*command) == table
    rows.append({"name": "typo", "settings": {"max_stepz": 1}})
    (tmp_path / "mine.yaml").write_text(yaml.safe_dump(study))
    assert "row 'typo'" in cli(*command, "--seeds", 5, status=1)
