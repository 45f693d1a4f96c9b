"""Checkpoints and stores as releases saved them. Never rewrite one: a new format version gets a new folder."""

from pathlib import Path

import pytest
import torch
from helpers import read_json
from safetensors.torch import load_file

from viconsformer import ViConsFormerForTextVQA, load_scenes, pipeline

HERE = Path(__file__).parent


@pytest.mark.parametrize("config", sorted(HERE.glob("*/*/config.json")), ids=lambda path: "/".join(path.parts[-3:-1]))
def test_a_stored_checkpoint_gives_its_answers_from_a_stored_store(config):
    release = config.parents[1]
    scenes, expected = load_scenes(HERE / "format-1/store"), read_json(release / "expected.json")[config.parent.name]
    found = pipeline(config.parent)([scenes[at] for at in range(4)], [each["question"] for each in expected])
    assert found == [each | {"score": pytest.approx(each["score"], rel=1e-3)} for each in expected]


def test_format_1s_layout_weights_are_migrated_by_both_ways_of_loading_and_saved_as_format_2(tmp_path):
    folder = HERE / "format-1/viconsformer"
    stored = load_file(folder / "model.safetensors")
    model = ViConsFormerForTextVQA.from_pretrained(folder)
    resumed = ViConsFormerForTextVQA(model.config)
    assert not resumed.load_state_dict(stored, strict=False).unexpected_keys
    model.save_pretrained(tmp_path)
    assert read_json(tmp_path / "config.json")["format_version"] == 2
    saved = load_file(tmp_path / "model.safetensors")["layout.typography.weight"]
    for weight in (model.layout.typography.weight, resumed.layout.typography.weight, saved):
        assert torch.equal(weight, stored["layout.layout.weight"])
