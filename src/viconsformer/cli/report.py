"""Write a page that shows whether the OCR or the model caused a run's errors, with examples."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from ..core.errors import InputError
from ..core.question import Question
from ..core.scene_set import SceneSet
from ..data.scoring_inputs import read_confidences, read_for_scoring
from ..utils.logging import get_logger
from ..utils.ownership import check_output, write_output
from .shared import add_scoring_arguments, questions_to_score

logger = get_logger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    """Add this command's arguments to its `parser`."""
    add_scoring_arguments(parser)
    parser.add_argument("--scenes", nargs="+", default=[], metavar="FILE", help="the scenes that the model was given")
    parser.add_argument(
        "--images", metavar="DIR", help="a folder or zip file of pictures to show; without --scenes, they are read too"
    )
    parser.add_argument("--output", type=Path, required=True, metavar="FILE.html")


def _scenes(arguments: Namespace, questions: list[Question], spare_store: Path) -> SceneSet:
    from ..core.needs import SceneNeeds
    from ..data.gathering import scenes_with_pictures
    from ..data.readers.scenes import load_scenes

    if arguments.scenes:
        return load_scenes(*arguments.scenes)
    scenes, unreadable = scenes_with_pictures(questions, [], arguments.images, SceneNeeds(), spare_store)
    if unreadable:  # their errors would be laid on the OCR
        raise next(iter(unreadable.values()))
    return scenes


def run(arguments: Namespace) -> None:
    """Run the command with its parsed `arguments`."""
    from ..data.readers.pictures import locate_pictures, match_pictures
    from ..explaining.report import analyse, report_page

    if arguments.output.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"{arguments.output}: give a file name that ends in .html.")
    if not (arguments.scenes or arguments.images):
        raise InputError("the report needs the text of the pictures. Give --scenes, --images or both.")
    check_output(arguments.output, inputs=[arguments.answers, *arguments.questions, *arguments.scenes])
    questions = questions_to_score(arguments)
    confidences = read_confidences(arguments.answers, questions)
    files = None
    if arguments.images:
        faults: list[InputError] = []
        files = match_pictures(questions, locate_pictures(arguments.images), faults)
        if not files:
            raise faults[0]
    with TemporaryDirectory() as folder:
        scenes = _scenes(arguments, questions, spare_store=Path(folder, "scenes"))
        answers, questions = read_for_scoring(arguments.answers, questions, scenes)
        analysis = analyse(answers, questions, scenes, arguments.aggregate, confidences)
    write_output(arguments.output, report_page(arguments.answers.name, analysis, files))
    errors = sum(analysis["counts"].values())
    logger.info(f"{errors} of {len(questions)} answers are wrong.")
    for source, causes in analysis["by_source"].items():
        if total := sum(causes.values()):
            logger.info(f"{source.value}: {total} ({total / errors:.0%})")
        for cause, count in causes.items():
            logger.info(f"  {cause.value}: {count} ({count / errors:.0%})")
    logger.info(f"Wrote {arguments.output}")
