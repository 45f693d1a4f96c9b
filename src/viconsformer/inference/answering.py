"""Answering any number of questions with any of the models."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from accelerate.utils import gather_object
from torch import nn
from tqdm.auto import tqdm

from ..core.answer import Answer
from ..core.errors import InputError
from ..core.question import Question
from ..core.scene import Scene
from ..core.scene_set import SceneSet
from ..devices import process_state
from ..models.common.base import VQAModel
from ..processing.base import SceneLike, VQAProcessor
from .choosing import apply_thresholds_to_rivals, is_weak_refusal, ranked
from .sharding import unsharded

BATCH_SIZE = 32
MAX_TOP_K = 100
_POSITIONS_IN_A_BATCH = 8192  # long scenes go in smaller batches, to bound memory

Page = tuple[int, int]  # a question's index, and that of a page of its picture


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


def _batches(lengths: dict[Page, int], batch_size: int) -> Iterator[list[Page]]:
    longest_first = sorted(lengths, key=lengths.__getitem__, reverse=True)
    start = 0
    while start < len(longest_first):
        fitting = _POSITIONS_IN_A_BATCH // max(1, lengths[longest_first[start]])
        size = max(1, min(batch_size, fitting))
        yield longest_first[start : start + size]
        start += size


def _answer_batch(
    model: VQAModel, processor: VQAProcessor, questions: list[str], scenes: list[Scene], options: dict[str, Any]
) -> list[Answer]:
    def ask(rows: Sequence[int], **more: Any) -> dict[int, Answer]:
        inputs = processor([questions[row] for row in rows], [scenes[row] for row in rows], return_tensors="pt")
        predictions = model.predict(**inputs.to(model.device), **options | more)
        return {row: processor.to_answer(each, scenes[row]) for row, each in zip(rows, predictions, strict=True)}

    answers = ask(range(len(questions)))
    if unsure := [row for row, each in answers.items() if is_weak_refusal(each, model.config)]:
        answers |= ask(unsure, min_new_tokens=1)
    return list(answers.values())


def _candidates(
    model: VQAModel,
    processor: VQAProcessor,
    questions: list[str],
    scenes: list[Scene],
    top_k: int | None,
    options: dict[str, Any],
) -> list[list[Answer]]:
    """Each question's answers from one page, with the model's own probabilities."""
    if top_k is None:
        return [[best] for best in _answer_batch(model, processor, questions, scenes, options)]
    inputs = processor(questions, scenes, return_tensors="pt").to(model.device)
    candidates = []
    for predictions, scene in zip(model.predict_several(top_k, **inputs, **options), scenes, strict=True):
        answers = [processor.to_answer(prediction, scene) for prediction in predictions]
        likeliest = max(answers, key=lambda each: each.score)
        declines = not likeliest.text and not is_weak_refusal(likeliest, model.config)
        candidates.append([likeliest] if declines else answers)
    return candidates


def _answer_each(
    model: VQAModel,
    processor: VQAProcessor,
    indices: range,
    example: Callable[[int], tuple[str, Scene]],
    *,
    batch_size: int,
    options: dict[str, Any],
    top_k: int | None = None,
    progress: bool = False,
) -> dict[int, list[Answer]]:
    """The answers to each question, from the best down. `example` gives a question's text and scene by its index."""
    model = unsharded(model)
    model.check_trained()
    options = dict(options)
    min_score = options.pop("min_score", None)
    lengths: dict[Page, int] = {}
    for index in indices:
        question, scene = example(index)
        for number, page in enumerate(scene.pages):
            lengths[index, number] = processor.length(question, page)

    found: dict[int, list[Answer]] = {index: [] for index in indices}
    bar = tqdm(total=len(lengths), desc="Answering", leave=False, disable=not progress or None)
    with _evaluating(model), bar:
        for batch in _batches(lengths, max(1, batch_size // (top_k or 1))):
            questions, scenes = [], []
            for index, number in batch:
                question, scene = example(index)
                questions.append(question)
                scenes.append(scene.pages[number])
            candidates = _candidates(model, processor, questions, scenes, top_k, options)
            for (index, number), answers in zip(batch, candidates, strict=True):
                is_document = (index, 1) in lengths
                for each in apply_thresholds_to_rivals(answers, model.config, min_score):
                    found[index].append(replace(each, page=number + 1) if is_document and each.text else each)
            bar.update(len(batch))
    return {index: ranked(answers)[: top_k or 1] for index, answers in found.items()}


def answer(
    model: VQAModel,
    processor: VQAProcessor,
    text: str | Sequence[str],
    scenes: SceneLike | Sequence[SceneLike],
    batch_size: int = BATCH_SIZE,
    **options: Any,
) -> list[Answer]:
    """Answer questions about scenes. A document is answered from whichever page gives the best answer.

    Args:
        model: any of this package's models.
        processor: the model's.
        text: one question or several.
        scenes: a `Scene`, or a record of a scenes file, for each question; or one for all of them.
        batch_size: the most questions that go through the model together.
        options: `min_score`, and those of `generate`.

    Returns:
        An answer for each question, in the order given.

    Examples:
        >>> from viconsformer import Scene, ViConsFormerForTextVQA, ViConsFormerProcessor, answer, starter_path
        >>> model = ViConsFormerForTextVQA.from_pretrained(starter_path())
        >>> processor = ViConsFormerProcessor.from_pretrained(starter_path())
        >>> scene = Scene(["TẠP HÓA", "Hoa Mai"], [[0.3, 0.1, 0.7, 0.2], [0.1, 0.25, 0.9, 0.5]])
        >>> answer(model, processor, "Cửa hàng tên gì?", scene)[0].text
        'Hoa Mai'
    """
    pairs = list(zip(*processor.pair(text, scenes), strict=True))
    found = _answer_each(model, processor, range(len(pairs)), pairs.__getitem__, batch_size=batch_size, options=options)
    return [answers[0] for answers in found.values()]


def top_answers(
    model: VQAModel,
    processor: VQAProcessor,
    text: str | Sequence[str],
    scenes: SceneLike | Sequence[SceneLike],
    top_k: int,
    batch_size: int = BATCH_SIZE,
    **options: Any,
) -> list[list[Answer]]:
    """Like `answer`, but give up to `top_k` distinct answers to each question.

    Returns:
        For each question, its answers by falling score. If the model declines, that is one empty answer.
    """
    if isinstance(top_k, bool) or not isinstance(top_k, int) or not 1 <= top_k <= MAX_TOP_K:
        raise InputError(f"top_k is {top_k!r}. Give a whole number from 1 to {MAX_TOP_K}.")
    pairs = list(zip(*processor.pair(text, scenes), strict=True))
    found = _answer_each(
        model, processor, range(len(pairs)), pairs.__getitem__, batch_size=batch_size, options=options, top_k=top_k
    )
    return list(found.values())


def answer_data_set(
    model: VQAModel,
    processor: VQAProcessor,
    questions: Sequence[Question],
    scenes: SceneSet,
    batch_size: int = BATCH_SIZE,
    **options: Any,
) -> list[Answer]:
    """Like `answer`, split over the processes of `accelerate launch`. Each question is answered by exactly one.

    Returns:
        An answer for each of `questions`, in every process.
    """

    def example(index: int) -> tuple[str, Scene]:
        question = questions[index]
        return question.question, scenes.find(*question.picture)

    state = process_state(model.device.type == "cpu")
    share = range(state.process_index, len(questions), state.num_processes)
    own = _answer_each(
        model, processor, share, example, batch_size=batch_size, options=options, progress=state.is_local_main_process
    )
    answers = dict(gather_object(list(own.items())))
    return [answers[index][0] for index in range(len(questions))]
