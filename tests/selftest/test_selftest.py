import os
import subprocess
import sys

import pytest

from viconsformer.cli import main
from viconsformer.decoding import packing
from viconsformer.selftest import arithmetic, training
from viconsformer.selftest.results import FAILED, PASSED, SKIPPED, run_check

# What the package needs besides torch, transformers and accelerate.
OTHER_PACKAGES = "datasets evaluate rapidocr joblib pydantic openpyxl shapely PIL xxhash pyarrow sentencepiece cv2 peft"


@pytest.mark.slow
def test_it_runs_with_torch_transformers_and_accelerate_alone_and_says_what_it_skipped():
    program = (
        f"import sys; sys.modules.update(dict.fromkeys({OTHER_PACKAGES.split()}));"
        "import viconsformer.benchmark.measuring, viconsformer.selftest.arithmetic;"
        "from viconsformer.cli import main; sys.exit(main('selftest --use_cpu --checks resume ocr'.split()))"
    )
    environment = os.environ | {"HF_HUB_OFFLINE": "1"}
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, env=environment)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "it needs rapidocr" in done.stdout and "1 passed, 0 failed, 1 skipped" in done.stdout


def test_examples_that_see_each_other_fail_the_check_and_the_later_checks_still_run(capsys, monkeypatch):
    hide_others = packing.Packing.attention_mask
    monkeypatch.setattr(packing.Packing, "attention_mask", lambda *args, **kwargs: 0 * hide_others(*args, **kwargs))
    monkeypatch.setattr(arithmetic, "_SIGNS", 1)
    assert main(["selftest", "--use_cpu", "--checks", "fast_paths", "ocr"]) == 1
    lines = [line.split()[:2] for line in capsys.readouterr().out.splitlines()]
    assert ["fast_paths", FAILED] in lines and ["ocr", PASSED] in lines


def test_a_run_that_learns_nothing_fails(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_LEARNING_STEPS", 1)
    result = run_check("learning", training.TrainingChecks("cpu", tmp_path).learning)
    assert result.outcome == FAILED and "dev EM went from" in result.detail


@pytest.mark.parametrize(("module", "outcome"), [("no_such_package", SKIPPED), ("torch.no_such_module", FAILED)])
def test_only_a_missing_package_is_a_reason_to_skip(module, outcome):
    assert run_check("check", lambda: __import__(module)).outcome == outcome
