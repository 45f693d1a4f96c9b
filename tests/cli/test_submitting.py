"""The submission that `train` ends with. `test_from_pictures.py` makes one from ViTextVQA's published layout."""

import shutil

import pytest
from helpers import read_json, write_json

from viconsformer.cli import main

TINY = "vivqa-small --hidden_size 16 --word_vector_size 16 --ensemble_size 1 --max_steps 2 --use_cpu --bf16 false"


@pytest.fixture
def train(data_folder, tmp_path):
    """The command, on a copy of the data in `data` whose test split is hidden."""
    data = shutil.copytree(data_folder, tmp_path / "data")
    records = [
        {"id": number, "image_id": record["image_id"], "question": record["question"], "answers": ["your answer"]}
        for number, record in enumerate(read_json(data / "test.json")["annotations"])
    ]
    write_json(data / "test.json", records)
    return ["train", *TINY.split(), "--data", str(data), "--output", str(tmp_path / "run")]


def test_a_sample_gives_the_layout_and_is_checked_before_training(cli, train, tmp_path):
    sample = write_json(tmp_path / "sample.json", [{"id": 99, "answer": ""}])
    assert "'99' is not among the questions" in cli(*train, "--submission", sample, status=1)
    assert not (tmp_path / "run").exists()

    write_json(sample, [{"id": 3, "answer": ""}, {"id": 1, "answer": ""}])
    cli(*train, "--submission", sample)
    cli("predict", tmp_path / "data", "--split", "test", "--model", tmp_path / "run", "--output", tmp_path / "a.json")
    answers = read_json(tmp_path / "a.json")
    assert read_json(tmp_path / "run/submission.json") == [{"id": key, "answer": answers[str(key)]} for key in (3, 1)]


def test_a_hidden_split_without_its_scenes_fails_only_a_run_that_asked_for_it(cli, train, tmp_path, capsys):
    write_json(tmp_path / "data/test.json", [{"id": 1, "image_id": "absent", "question": "gì"}])
    assert main(train) == 0
    printed = capsys.readouterr()
    assert "is not ready to upload" in printed.err and "'absent'" in printed.err and "to upload" not in printed.out
    assert (tmp_path / "run/model.safetensors").exists() and not (tmp_path / "run/submission.csv").exists()
    assert "the model is saved, but" in cli(*train, "--submission", "--overwrite", status=1)


def test_somebodys_own_submission_is_kept(cli, train, tmp_path, capsys):
    theirs = tmp_path / "run/submission.csv"
    theirs.parent.mkdir()
    theirs.write_text("ID,Answer\n0,mine\n")
    assert "did not write it" in cli(*train, "--submission", status=1)
    assert main(train) == 0
    assert "will write no submission" in capsys.readouterr().err and theirs.read_text() == "ID,Answer\n0,mine\n"


def test_a_submission_needs_a_test_split(cli, train, tmp_path):
    (tmp_path / "data/test.json").unlink()
    assert "and a test split" in cli(*train, "--submission", status=1)
