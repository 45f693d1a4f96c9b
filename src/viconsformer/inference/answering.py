"""Answering any number of questions with any of the models."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from accelerate.utils import gather_object
from torch import nn
from tqdm.auto import tqdm

from ..core.answer import Answer
from ..core.question import Question
from ..core.scene import Scene
from ..core.scene_set import SceneSet
from ..models.common.base import VQAConfig, VQAModel
from ..processing.base import SceneLike, VQAProcessor
from .calibration import calibrate
from .devices import process_state

BATCH_SIZE = 32
_POSITIONS_IN_A_BATCH = 8192  # long scenes go in smaller batches, to bound memory


@contextmanager
def _evaluating(model: nn.Module) -> Iterator[None]:
    was_training = model.training
    if was_training:
        model.eval()
    try:
        yield
    finally:
        if was_training:
            model.train()


def _batches(lengths: dict[int, int], batch_size: int) -> Iterator[list[int]]:
    order = sorted(lengths, key=lengths.__getitem__, reverse=True)
    start = 0
    while start < len(order):
        size = max(1, min(batch_size, _POSITIONS_IN_A_BATCH // max(1, lengths[order[start]])))
        yield order[start : start + size]
        start += size


def judged(found: Answer, config: VQAConfig, min_score: float | None = None) -> Answer:
    """Calibrate the score, and decline an answer that is too weak, or that should have been copied and was not."""
    score = calibrate(found.score, config.calibration)
    words = sum(any(map(str.isalnum, word)) for word in found.text.split())
    invented = getattr(config, "must_copy", False) and len(found.boxes) < words
    if invented or score < (config.min_score if min_score is None else min_score):
        return Answer("", score)
    return replace(found, score=score)


def _answer_batch(
    model: VQAModel, processor: VQAProcessor, questions: Sequence[str], scenes: Sequence[Scene], options: dict[str, Any]
) -> list[Answer]:
    def ask(rows: Sequence[int], **more: Any) -> dict[int, Answer]:
        inputs = processor([questions[row] for row in rows], [scenes[row] for row in rows], return_tensors="pt")
        predictions = model.predict(**inputs.to(model.device), **options | more)
        return {row: processor.to_answer(each, scenes[row]) for row, each in zip(rows, predictions, strict=True)}

    found = ask(range(len(questions)))
    # "None" is one token, so it can be the likeliest start even where the answers together are likelier.
    least = getattr(model.config, "min_decline_chance", 0)
    if unsure := [row for row, each in found.items() if not each.text and each.score < least]:
        found |= ask(unsure, min_new_tokens=1)
    return list(found.values())


def _answer_each(
    model: VQAModel,
    processor: VQAProcessor,
    indices: range,
    example: Callable[[int], tuple[str, Scene]],
    batch_size: int,
    progress: bool,
    options: dict[str, Any],
) -> dict[int, Answer]:
    model.check_trained()
    lengths = {index: processor.length(*example(index)) for index in indices}
    options = dict(options)
    min_score = options.pop("min_score", None)
    answers: dict[int, Answer] = {}
    with (
        _evaluating(model),
        tqdm(total=len(indices), desc="Answering", leave=False, disable=not progress or None) as bar,
    ):
        for batch in _batches(lengths, batch_size):
            questions, scenes = zip(*map(example, batch), strict=True)
            found = _answer_batch(model, processor, questions, scenes, options)
            answers |= {index: judged(each, model.config, min_score) for index, each in zip(batch, found, strict=True)}
            bar.update(len(batch))
    return answers


def answer(
    model: VQAModel,
    processor: VQAProcessor,
    text: str | Sequence[str],
    scenes: SceneLike | Sequence[SceneLike],
    batch_size: int = BATCH_SIZE,
    **options: Any,
) -> list[Answer]:
    """Answer questions about scenes, in the order given. `options` are `min_score`, and those of `generate`."""
    pairs = list(zip(*processor.pair(text, scenes), strict=True))
    answers = _answer_each(model, processor, range(len(pairs)), pairs.__getitem__, batch_size, False, options)
    return [answers[index] for index in range(len(pairs))]


def answer_data_set(
    model: VQAModel,
    processor: VQAProcessor,
    questions: Sequence[Question],
    scenes: SceneSet,
    batch_size: int = BATCH_SIZE,
    **options: Any,
) -> list[Answer]:
    """Like `answer`, split over the processes of `accelerate launch`. Each question is answered by exactly one."""

    def example(index: int) -> tuple[str, Scene]:
        question = questions[index]
        return question.question, scenes.find(question.image_id, question.file_name)

    state = process_state(model.device.type == "cpu")
    share = range(state.process_index, len(questions), state.num_processes)
    own = _answer_each(model, processor, share, example, batch_size, state.is_local_main_process, options)
    answers = dict(gather_object(list(own.items())))
    return [answers[index] for index in range(len(questions))]
