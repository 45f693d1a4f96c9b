from itertools import pairwise
from random import Random

import numpy as np
import pytest
from helpers import scenes, tiny_viconsformer

from viconsformer.models.common.vocabulary import add_sentinels
from viconsformer.processing.objectives import layout_example, masked_spans, split_ocr_example


def test_spans_cover_15_percent_in_threes_and_never_touch():
    for length in range(1, 300):
        spans = masked_spans(length, Random(length))
        edges = [edge for span in spans for edge in span]
        assert edges[0] >= 0 and edges[-1] <= length and all(a < b for a, b in pairwise(edges))
        assert sum(end - start for start, end in spans) == max(1, round(0.15 * length))
    assert len(spans) == 15


@pytest.mark.parametrize("seed", range(5))
def test_a_sentinel_stands_for_its_span_in_the_box_around_it(seed):
    model, processor = tiny_viconsformer("latr", region_feature_size=6)
    processor = processor.replace(tokenizer=add_sentinels(model, processor.tokenizer))
    scene = scenes()[1].replace(texts=[3 * f"{text} " for text in scenes()[1].texts], grid=scenes()[0].grid)
    example, whole = layout_example(processor, scene, Random(seed)), processor.encode_scene(scene)
    spans = {}
    for index in example["labels"][:-1]:
        if processor.tokenizer.convert_ids_to_tokens(int(index)).startswith("<extra_id_"):
            span = spans[index] = []
        else:
            span.append(index)
    restored = []
    for index, box in zip(example["input_ids"][:-1], example["scene_boxes"], strict=True):
        boxes = whole.boxes[len(restored) :][: len(spans.get(index, [index]))]
        np.testing.assert_array_equal(box, [*boxes[:, :2].min(axis=0), *boxes[:, 2:].max(axis=0)])
        restored += spans.get(index, [index])
    assert len(spans) > 1 and restored == whole.ids and not len(example["region_mask"])


def test_split_ocrs_prefix_and_target_make_the_whole_text():
    _, processor = tiny_viconsformer("prestu", region_feature_size=6)
    scene, lengths = scenes()[0], set()
    for seed in range(20):
        example = split_ocr_example(processor, scene, Random(seed))
        given = len(example["scene_word_ids"])
        assert [*example["input_ids"][:given], *example["labels"][:-1]] == processor.encode_scene(scene).ids
        assert len(example["region_mask"]) == 4
        lengths.add(len(set(example["scene_word_ids"])))
    assert lengths == {0, 1, 2, 3}
