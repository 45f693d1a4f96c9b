from collections import Counter

import pytest

from viconsformer import starter_path
from viconsformer.core.scene_set import SceneSet
from viconsformer.data.synthetic import make_data_set
from viconsformer.training.examples import EpochExamples
from viconsformer.training.rehearsal import RehearsedExamples, is_starter


@pytest.mark.parametrize("lengths", [None, range(24)])
def test_an_epoch_has_each_own_question_once_and_its_share_of_new_synthetic_ones(lengths):
    questions, scenes = make_data_set(6, seed=0, kinds=["parcel"])
    own = EpochExamples(questions, SceneSet(scenes), batch_size=4, seed=0, lengths=lengths)
    examples = RehearsedExamples(own, share=1 / 3, length=lambda question, scene: len(scene.words))
    expected = Counter((each.question, each.answers[0]) for each in questions)
    rehearsed = []
    for epoch in range(3):
        examples.set_epoch(epoch)
        rows = [examples[position] for position in range(len(examples))]
        seen = Counter((row["question"], row["answers"][0]) for row in rows)
        assert len(rows) == 36 and seen >= expected
        rehearsed += seen - expected
    assert len(set(rehearsed)) > 24
    assert any(not answer for _, answer in rehearsed)


def test_a_rehearsed_price_has_no_unit_as_in_the_starters_training():
    questions, scenes = make_data_set(40, seed=0, kinds=["parcel"])
    own = EpochExamples(questions, SceneSet(scenes), batch_size=4, seed=0)
    examples = RehearsedExamples(own, share=0.8, length=lambda question, scene: 0)
    asked = [examples.questions[index] for index in examples.order]
    with_unit = [at for at, each in enumerate(asked) if each.type == "price" and "/" in each.answers[0]]
    assert with_unit and not any("/" in examples[position]["answers"][0] for position in with_unit)


def test_only_the_starter_is_rehearsed():
    assert is_starter("starter") and is_starter(str(starter_path()))
    assert not any(map(is_starter, ["starter-pat", "runs/mine", None]))
