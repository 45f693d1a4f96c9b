"""Checkpoints and stores as releases saved them. Never rewrite one: a new format version gets a new folder."""

from pathlib import Path

import pytest
from helpers import read_json

from viconsformer import load_scenes, pipeline

HERE = Path(__file__).parent


@pytest.mark.parametrize("config", sorted(HERE.glob("*/*/config.json")), ids=lambda path: "/".join(path.parts[-3:-1]))
def test_a_stored_checkpoint_gives_its_answers_from_a_stored_store(config):
    release = config.parents[1]
    scenes, expected = load_scenes(release / "store"), read_json(release / "expected.json")[config.parent.name]
    found = pipeline(config.parent)([scenes[at] for at in range(4)], [each["question"] for each in expected])
    assert found == [each | {"score": pytest.approx(each["score"], rel=1e-3)} for each in expected]
