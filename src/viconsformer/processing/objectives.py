"""Pre-training examples, made from a scene alone: LaTr's layout objective and PreSTU's split OCR."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

import numpy as np

from ..core.scene import Regions, Scene
from .generative import ViConsFormerProcessor
from .padding import Example

SENTINELS = tuple(f"<extra_id_{index}>" for index in range(64))
_MASKED_SHARE, _MEAN_SPAN = 0.15, 3
_PROMPT = "Generate ocr_text in vi:"


def _composition(total: int, parts: int, rng: Random) -> np.ndarray:
    """`parts` positive numbers that add up to `total`."""
    return np.diff([0, *sorted(rng.sample(range(1, total), parts - 1)), total])


def masked_spans(length: int, rng: Random) -> list[tuple[int, int]]:
    """Return where each masked span of `length` tokens starts and ends. No two touch."""
    masked = max(1, round(_MASKED_SHARE * length))
    sizes = _composition(masked, min(max(1, round(masked / _MEAN_SPAN)), len(SENTINELS)), rng)
    gaps = _composition(length - masked + 2, len(sizes) + 1, rng)[:-1]  # one too many before and after
    ends = (gaps + sizes).cumsum() - 1
    return list(zip((ends - sizes).tolist(), ends.tolist(), strict=True))


def layout_example(processor: ViConsFormerProcessor, scene: Scene, rng: Random) -> Example:
    """Text and boxes alone. A sentinel stands for each span, in the box around it; the target spells the spans."""
    example = processor.example("_", scene.replace(regions=Regions(), grid=Regions()), None, processor.scene_needs)
    length, end = len(example["scene_word_ids"]), processor.tokenizer.eos_token_id
    ids, boxes = example["input_ids"][:length].copy(), example["scene_boxes"].copy()
    kept, target = np.ones(length, dtype=bool), []
    for (start, stop), sentinel in zip(masked_spans(length, rng), SENTINELS, strict=False):
        index = processor.tokenizer.convert_tokens_to_ids(sentinel)
        target += [index, *ids[start:stop]]
        ids[start], kept[start + 1 : stop] = index, False
        boxes[start] = [*boxes[start:stop, :2].min(axis=0), *boxes[start:stop, 2:].max(axis=0)]
    example["scene_boxes"] = boxes
    example |= {name: values[kept] for name, values in example.items() if name.startswith("scene_")}
    ids = np.append(ids[kept], end)
    return example | {
        "input_ids": ids,
        "attention_mask": np.ones_like(ids),
        "labels": np.array([*target, end]),
        "target_ids": np.array([*target, end]),
        "copied": np.isin(ids, processor.tokenizer.convert_tokens_to_ids(SENTINELS)),
    }


def split_ocr_example(processor: ViConsFormerProcessor, scene: Scene, rng: Random) -> Example:
    """The picture, a prompt and the first few words. The target is the other words."""
    words = scene.words[: len(scene.words) - processor.words_cut(scene)]
    given = words[: rng.randrange(len(words))]
    start = scene.replace(
        texts=[word.text for word in given],
        boxes=scene.boxes_of(given) if scene.has_boxes else None,
        scores=None,
        features=None if scene.features is None else scene.features[[word.source for word in given]],
        line_ids=[0] * len(given),  # one line keeps their order
    )
    rest = " ".join(word.text for word in words[len(given) :])
    return processor.example(_PROMPT, start, rest, processor.scene_needs)


OBJECTIVES = {"layout": layout_example, "split_ocr": split_ocr_example}


class PretrainingCollator:
    """Turns rows with a `scene` that has words, and a `seed`, into a batch for pre-training.

    Args:
        processor: the model's.
        objective: one of `OBJECTIVES`.
    """

    def __init__(self, processor: Any, objective: str) -> None:
        self.processor, self.make = processor, OBJECTIVES[objective]

    def __call__(self, rows: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
        """Return the torch tensors of `rows`. Of a document, the page with the most words is taken."""
        pages = [max(row["scene"].pages, key=lambda page: len(page.words)) for row in rows]
        examples = [self.make(self.processor, page, Random(row["seed"])) for page, row in zip(pages, rows, strict=True)]
        return dict(self.processor.pad(examples, "pt"))
