"""Answering a whole data set into a file, on any number of processes, in a way that resumes after a stop."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .core.answer import Answer
from .core.errors import InputError, list_faults
from .core.needs import SceneNeeds
from .core.question import Question
from .core.scene_set import SceneSet
from .data.answer_files import ANSWER_SUFFIXES, Submission, write_answers
from .data.progress import Progress, scenes_digest
from .data.readers.predictions import read_predictions
from .data.readers.questions import check_wording, find_question_file, read_question_sets
from .data.readers.scenes import load_scenes, require_parts
from .data.readers.sources import pictures_with_data
from .utils.files import stamp
from .utils.logging import get_logger
from .utils.ownership import check_output, holding_output, writing_output
from .utils.ranks import is_main_process
from .utils.starters import DEFAULT_MODEL

# torch takes seconds to load, so it is imported only once the files have been checked.
if TYPE_CHECKING:
    from .data.gathering import Gathered
    from .models.common.base import VQAModel
    from .processing.base import VQAProcessor

logger = get_logger(__name__)

_QUESTIONS_IN_A_PART = 2048  # a kill loses at most this much work

Source = str | Path


def _listed(sources: Source | Sequence[Source]) -> list[Source]:
    return [sources] if isinstance(sources, str | Path) else list(sources)


def check_replaceable(output: Path, inputs: Sequence[Source]) -> None:
    """Refuse an output that `predict` would not write. Even of our own files, it replaces only earlier answers.

    Args:
        output: where the answers are to go.
        inputs: the files that the job reads.
    """
    check_output(output, inputs)
    if output.exists() and output.stat().st_size:
        try:
            read_predictions(output)
        except InputError:
            raise InputError(f"{output}: this file exists, and does not hold answers. Give another --output.") from None


def _load_model(
    name: Source, architecture: str | None, precision: str | None, generation: dict[str, Any]
) -> tuple["VQAModel", "VQAProcessor"]:
    """Whatever would stop the model from answering is found here, before hours of extraction."""
    from torch import nn

    from .devices import best_device
    from .inference.checkpoints import load_checkpoint
    from .inference.precision import with_precision
    from .models.registry import resolve_architecture

    resolve_architecture(architecture or "")
    model, processor = load_checkpoint(name)
    model.check_trained()
    if generation and not model.can_generate():
        raise InputError(f"{name} has no beams or token limit to set. Leave out --{min(generation)}.")
    if precision:
        with_precision(nn.Linear(1, 1, device=best_device()), precision)  # the model itself is placed later
    return model, processor


def _common_data(question_sources: Sequence[Source]) -> str | None:
    """One of the sources, if all of them have their scenes and pictures in the same place."""
    places = {Path(pictures_with_data(str(source))).resolve() for source in question_sources}
    return str(question_sources[0]) if len(places) == 1 else None


def _gather(
    questions: list[Question],
    data: str | None,
    sources: list[Source],
    images: Source | None,
    needs: SceneNeeds,
    spare_store: Path,
) -> "Gathered":
    from .data.finding import ADD_SCENES, find_scenes, with_scenes_of_data
    from .data.gathering import Gathered, scenes_with_pictures

    if images:
        return scenes_with_pictures(questions, sources, images, needs, spare_store)
    if data:
        return find_scenes(questions, data, needs, spare_store, scenes=with_scenes_of_data(sources, data, needs))
    scenes = load_scenes(*sources)
    require_parts(scenes, needs, remedy=ADD_SCENES)
    return Gathered(scenes, unreadable={})


def _answer_in_parts(
    model: "VQAModel",
    processor: "VQAProcessor",
    questions: list[Question],
    scenes: SceneSet,
    *,
    scratch: Path,
    batch_size: int,
    precision: str | None,
    options: dict[str, Any],
) -> dict[str, Answer]:
    from accelerate.utils import broadcast_object_list

    from .devices import process_state
    from .inference.answering import answer_data_set
    from .inference.checkpoints import place_for_answering, saved_folder

    state = process_state()
    place_for_answering(model, state.device, precision)
    progress = Progress(scratch, precision, options, stamp(saved_folder(model)), scenes_digest(scenes))
    answers: dict[str, Answer] = {}
    for start in range(0, len(questions), _QUESTIONS_IN_A_PART):
        part = questions[start : start + _QUESTIONS_IN_A_PART]
        (found,) = broadcast_object_list([progress.read(part) if state.is_main_process else None])
        if found is None:
            if len(part) < len(questions):
                logger.info(f"Answering questions {start + 1} to {start + len(part)} of {len(questions)}")
            found = answer_data_set(model, processor, part, scenes, batch_size, **options)
            if state.is_main_process:
                progress.write(part, found)
        answers |= {question.id: answer for question, answer in zip(part, found, strict=True)}
    state.wait_for_everyone()  # since the scratch folder, which holds scenes, is about to go
    return answers


def predict(
    questions: Source | Sequence[Source],
    output: Source,
    *,
    model: Source = DEFAULT_MODEL,
    scenes: Source | Sequence[Source] = (),
    images: Source | None = None,
    store: Source | None = None,
    split: str | None = None,
    submission: bool | Source = False,
    batch_size: int = 32,
    min_score: float | None = None,
    precision: str | None = None,
    fast: bool | None = None,
    architecture: str | None = None,
    **generation: Any,
) -> dict[str, Answer]:
    """Answer the questions of a data set, and write the answers to a file. Repeat a stopped call to resume it.

    Args:
        questions: one or more question files, folders or Hub data sets.
        output: a `.json`, `.csv` or `.xlsx` file. An existing one is replaced only if it holds our earlier answers.
        model: a starter, a folder or a Hub id.
        scenes: scenes files or feature stores. Without them and `images`, those that come with the questions.
        images: a folder or zip file of pictures, for what `scenes` lacks; by default, those with the questions.
        store: a feature store, new or not, that keeps what has to be read from pictures. By default it is not kept.
        split: `train`, `dev` or `test`, for a folder or a Hub data set.
        submission: `True` writes exact answers for a leaderboard. The path of its sample file does the same, with
            that file's columns, ids and order.
        batch_size: the most questions that are answered at once.
        min_score: answers with a lower score are left empty. By default, the model's own threshold holds.
        precision: as for `with_precision`.
        fast: whether to take the fast paths. By default they are taken on a CPU.
        architecture: `FILE.py:Class`, for a model of your own architecture.
        generation: options of `generate`, such as `num_beams`.

    Returns:
        Each answer, with its score, its boxes and any page, by question id.

    Raises:
        InputError: for faulty input. If only some pictures cannot be read, the other answers are written first.

    Examples:
        >>> from tempfile import TemporaryDirectory
        >>> from viconsformer.predicting import predict
        >>> with TemporaryDirectory() as folder:
        ...     answers = predict("examples/questions.csv", f"{folder}/answers.xlsx", images="examples")
        >>> answers["1"].text
        'NGÂN MY'
    """
    output, question_sources, scene_sources = Path(output), _listed(questions), _listed(scenes)
    sample = None if isinstance(submission, bool) else Path(submission)
    if not submission and output.suffix.lower() not in ANSWER_SUFFIXES:
        raise InputError(f"{output}: give a file name that ends in .json, .csv or .xlsx.")
    data = _common_data(question_sources)
    if not (scene_sources or images or data):
        raise InputError("the questions are not in one folder, and need their pictures. Give --images or --scenes.")
    if batch_size < 1:
        raise InputError(f"batch_size is {batch_size}. Give a whole number from 1 up.")
    question_sets = read_question_sets(question_sources, split)
    for source, part in question_sets.items():
        check_wording(part, source)
    asked = [question for part in question_sets.values() for question in part]
    leaderboard = Submission(asked, output, sample) if submission else None
    if leaderboard:
        asked = leaderboard.questions
    question_files = [str(find_question_file(source, split)) for source in question_sources]
    inputs = [*question_files, *scene_sources, *Path(model).glob("*config.json"), *([sample] if sample else [])]
    check_replaceable(output, inputs)

    from .processing.checks import check_data

    loaded_model, processor = _load_model(model, architecture, precision, generation)
    with holding_output(output):
        # This folder lasts until every question is answered, so that a stopped run resumes.
        scratch = output.with_name(f".{output.name}.unfinished")
        spare_store = Path(store) if store else scratch / "scenes"
        scene_set, unreadable = _gather(asked, data, scene_sources, images, processor.scene_needs, spare_store)
        readable = [question for question in asked if question.picture not in unreadable]
        check_data(", ".join(question_sets), readable, scene_set, processor)
        answers = _answer_in_parts(
            loaded_model.set_fast(fast),
            processor,
            readable,
            scene_set,
            scratch=scratch,
            batch_size=batch_size,
            precision=precision,
            options=generation | {"min_score": min_score},
        )
        if is_main_process() and answers:
            with writing_output(output, inputs) as file:
                if leaderboard:
                    leaderboard.write(file, answers)
                else:
                    write_answers(file, output.suffix.lower(), [(each, answers[each.id]) for each in readable])
            logger.info(f"Wrote {len(answers)} answers to {output}")
        if is_main_process() and not unreadable:
            Progress(scratch).remove()
    if faults := list(dict.fromkeys(unreadable.values())):
        raise InputError(
            f"{len(faults)} pictures could not be read, so their questions have no answers. "
            f"Mend them and run again.{list_faults(faults, most=len(faults))}"
        )
    return answers
