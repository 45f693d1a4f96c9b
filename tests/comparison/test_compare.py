import shutil
from pathlib import Path
from statistics import mean, stdev

import numpy as np
import openpyxl
import pytest
import torch
import yaml
from commands import stop
from helpers import ROOT, read_json, tiny_viconsformer, write_json

from viconsformer import VQACollator, load_questions, load_scenes
from viconsformer.comparison import run
from viconsformer.comparison.plans import plan_runs
from viconsformer.comparison.statistics import paired_interval
from viconsformer.comparison.study import STUDIES, load_study
from viconsformer.comparison.tables import latex_table, markdown_table
from viconsformer.models.common.backbone import saved_model_type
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
def test_each_row_of_a_shipped_study_is_a_different_valid_recipe(path):
    for name in ("GapLinks", "NonlinearLinks"):
        resolve_architecture(f"{ROOT / 'examples/link_variants.py'}:{name}")
    if "minilm" in path.stem and not saved_model_type("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"):
        pytest.skip("its recipe is checked against MiniLM's config, which needs the network")
    study = load_study(str(path))[1]
    folders = [plan_runs(study, row, 0, {}, Path())[-1].folder for row in study.rows if not row.skip]
    assert len(set(folders)) == len(folders)


def write_study(folder, rows, **fields):
    path = folder / "mine.yaml"
    path.write_text(yaml.safe_dump({"recipe": "quickstart", "rows": rows} | fields), encoding="utf-8")
    return path


def write_oracle(folder, data):
    records = read_json(data / "test.json")["annotations"]
    write_json(folder / "oracle.json", {each["id"]: each["answers"][0] for each in records})
    return {"name": "oracle", "answers": "oracle.json"}


def save_model_that_knows_some_answers(folder, data):
    """It learns four of the test questions by heart, so that its scores are neither 0 nor 100."""
    model, processor = tiny_viconsformer(use_pointer=True, use_region_boxes=False)
    inputs = VQACollator(processor, load_scenes(data))(list(load_questions(data, "test"))[:4])
    optimizer = torch.optim.Adam(model.parameters(), 0.02)
    for _ in range(40):
        model(**inputs).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    for part in (model, processor):
        part.save_pretrained(folder)
    return str(folder)


def test_a_study_runs_once_and_sets_outside_answers_beside_ours(cli, data_folder, tmp_path, monkeypatch):
    data = shutil.copytree(data_folder, tmp_path / "data")
    model = save_model_that_knows_some_answers(tmp_path / "model", data)
    rows = [
        {"name": "ours", "settings": {"model": model, "learning_rate": 1e-2, "max_new_tokens": 12}},
        {"name": "LaTr", "settings": {"architecture": "latr"}, "pretraining": {"objective": "layout"}, "seeds": [0]},
        write_oracle(tmp_path, data),
        {"name": "other", "skip": "no weights"},
    ]
    study = write_study(tmp_path, rows, settings={"max_new_tokens": 1, "batch_size": 4}, seeds=[0, 1])
    command = ["compare", study, "--data", data, "--output", tmp_path / "out", "--max_steps", 1, "--warmup_steps", 0]
    table = cli(*command)

    reports = [read_json(path)["test"]["published"] for path in tmp_path.glob("out/runs/viconsformer-*/scores.json")]
    exact_match, f1 = ([report[name] for report in reports] for name in ("exact_match", "f1"))
    assert 0 < mean(exact_match) < 100 and stdev(f1) > 0
    cells = [f"{mean(scores):.1f} ± {stdev(scores):.1f}" for scores in (exact_match, f1)]
    assert f"| ours | 2 | {cells[0]} | {cells[1]} | reference |" in table
    assert f"| oracle | 1 | 100.0 | 100.0 | +{100 - mean(exact_match):.1f} (" in table
    assert "Not run: no weights" in table and len(list((tmp_path / "out/runs").iterdir())) == 4
    assert r"oracle & 1 & 100.0" in (tmp_path / "out/mine.tex").read_text(encoding="utf-8")

    monkeypatch.delattr(run, "train")
    assert cli(*command) == cli(*command, "--max_device_batch_tokens", 100) == table
    write_json(data / "train.json", read_json(data / "train.json")["annotations"][1:])
    assert "was trained with other questions" in cli(*command, status=1)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"settings": {"max_stepz": 1}}, "row 'last': --max_stepz"),
        ({"settings": {"backbone": "./absent"}}, "row 'last': ./absent"),
        ({"settings": {"model": "./absent"}}, "row 'last': ./absent"),
        ({"settings": {"scenes": "absent.jsonl"}}, "row 'last': absent.jsonl"),
        ({"settings": {"architecture": "m4c", "word_vectors": "./absent.vec"}}, "row 'last': ./absent.vec"),
        ({"settings": {"architecture": "m4c", "hidden_size": 30}}, "multiple of 4 heads"),
        ({"settings": {"data": None, "made_up_scenes": 4}}, "other test questions"),
        ({"settings": {"objective": "layout"}}, "under `pretraining`"),
        ({"settings": {"push_to_hub": True}}, "uploads nothing"),
        ({"settings": {"training": {"seed": 3}}}, "seed is set by the study"),
        ({"seeds": [1, 1]}, "each seed once"),
        ({"answers": "a.json", "settings": {"max_steps": 1}}, "is not trained"),
    ],
)
def test_every_row_is_checked_before_the_first_is_trained(cli, data_folder, tmp_path, monkeypatch, row, message):
    monkeypatch.setattr(run, "train", stop)
    study = write_study(tmp_path, [{"name": "first"}, {"name": "last"} | row])
    assert message in cli("compare", study, "--data", data_folder, "--output", tmp_path / "out", status=1)


def test_a_rows_epochs_overrule_the_command_lines_steps_under_any_name(tmp_path):
    study = load_study(str(write_study(tmp_path, [{"name": "a", "settings": {"training.num_train_epochs": 2}}])))[1]
    (planned,) = plan_runs(study, study.rows[0], 0, {"max_steps": "5"}, tmp_path)
    assert planned.recipe.training["num_train_epochs"] == 2 and "max_steps" not in planned.recipe.training


@pytest.mark.parametrize("name", ["mine.md", "mine.tex"])
def test_only_a_table_that_we_wrote_is_replaced(cli, data_folder, tmp_path, name):
    study = write_study(tmp_path, [write_oracle(tmp_path, data_folder)])
    command = ["compare", study, "--data", data_folder, "--output", tmp_path]
    (tmp_path / name).write_text("my notes")
    assert "did not write it" in cli(*command, status=1) and (tmp_path / name).read_text() == "my notes"
    (tmp_path / name).unlink()
    cli(*command)
    shutil.rmtree(tmp_path / ".viconsformer")  # as version 0.1 left its tables
    cli(*command, "--split", "test")
    edited = (tmp_path / name).read_bytes().replace(b"oracle", b"Oracle")
    (tmp_path / name).write_bytes(edited)
    assert "changed since" in cli(*command, status=1) and (tmp_path / name).read_bytes() == edited


def test_a_workbooks_number_is_right_in_the_pictures_spelling(cli, tmp_path):
    (tmp_path / "data").mkdir()
    for split in ("train", "dev"):
        book = openpyxl.Workbook()
        book.active.append(["id", "image", "question", "answer"])
        book.active.append([split, f"{split}.jpg", "Số điện thoại?", 912345678])
        book.save(tmp_path / f"data/{split}.xlsx")
    write_json(tmp_path / "a.json", {"dev": "0912345678"})
    study = write_study(tmp_path, [{"name": "theirs", "answers": "a.json"}])
    assert "| theirs | 1 | 100.0 |" in cli("compare", study, "--data", tmp_path / "data", "--output", tmp_path)


def test_names_match_however_their_diacritics_were_typed(tmp_path):
    study = load_study(str(write_study(tmp_path, [{"name": "Gốc"}], reference="Go\u0302\u0301c")))[1]
    assert study.reference == study.rows[0].name == "Gốc"


def test_control_characters_reach_neither_the_terminal_nor_latex(cli, data_folder, tmp_path):
    row = write_oracle(tmp_path, data_folder) | {"name": "a\x1b[2Jb", "note": "\x9b\u202e\x00"}
    printed = cli("compare", write_study(tmp_path, [row], title="\x07"), "--data", data_folder, "--output", tmp_path)
    for text in (printed, (tmp_path / "mine.tex").read_text(encoding="utf-8")):
        assert "x1b" in text and text.replace("\n", "").isprintable()
