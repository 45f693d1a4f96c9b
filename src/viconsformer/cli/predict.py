"""Answer the questions of a data set, and write the answers to a file."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.errors import InputError
from ..data.predictions import check_suffix, read_predictions, write_predictions
from .shared import add_question_arguments, positive, questions_by_source, quieten_transformers, say


def add_arguments(parser: ArgumentParser) -> None:
    add_question_arguments(parser)
    parser.add_argument("--model", required=True, metavar="CHECKPOINT", help="a folder or a Hub id")
    parser.add_argument("--scenes", required=True, nargs="+", metavar="FILE", help="the pictures' text and regions")
    parser.add_argument("--output", required=True, type=Path, metavar="FILE", help="answers.json or answers.csv")
    parser.add_argument("--batch_size", type=positive, default=32)
    parser.add_argument("--num_beams", type=positive, help="for a model that writes its answer")
    parser.add_argument("--max_new_tokens", type=positive, help="for a model that writes its answer")


def _check_output(path: Path) -> None:
    """Only earlier answers may be replaced, never a file of questions that was named by mistake."""
    check_suffix(path)
    if path.exists() and path.stat().st_size:
        try:
            read_predictions(path)
            replaceable = path.suffix.lower() == ".json" or path.read_bytes().startswith(b"ID,Answer\n")
        except InputError:
            replaceable = False
        if not replaceable:
            raise InputError(f"{path}: this file exists, and does not hold answers. Give another --output.")


def run(arguments: Namespace) -> None:
    _check_output(arguments.output)
    sources = questions_by_source(arguments)

    from ..data.scenes import load_scenes

    scenes = load_scenes(*arguments.scenes)

    from ..models.answering import answer_data_set
    from ..models.checkpoints import load_checkpoint
    from ..models.devices import process_state
    from ..processing.checks import check_data

    quieten_transformers()
    model, processor = load_checkpoint(arguments.model)
    options = {name: value for name in ("num_beams", "max_new_tokens") if (value := getattr(arguments, name))}
    if options and not model.can_generate():
        raise InputError(f"{arguments.model} picks its answers from a list. Leave out --{min(options)}.")
    for source, questions in sources.items():
        check_data(source, questions, scenes, processor, say)
    questions = [question for part in sources.values() for question in part]
    state = process_state()
    answers = answer_data_set(model.to(state.device), processor, questions, scenes, arguments.batch_size, **options)
    if state.is_main_process:
        write_predictions(
            arguments.output, {each.id: answer.text for each, answer in zip(questions, answers, strict=True)}
        )
        say(f"Wrote {len(answers)} answers to {arguments.output}")
    state.destroy_process_group()
