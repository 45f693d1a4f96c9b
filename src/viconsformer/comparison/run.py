"""Training what a study lacks, and writing its tables."""

import re
import sys
from contextlib import redirect_stdout
from glob import escape
from pathlib import Path

from ..core.errors import InputError, located
from ..core.question import Question
from ..training.output import answers_file
from ..training.recipe import Overrides, load_recipe
from ..training.resuming import remove_checkpoints, write_digests
from ..training.run import train
from ..training.splits import needs_of
from ..utils.logging import get_logger
from ..utils.ownership import RECORDS_FOLDER, check_output, mark_as_ours, write_output
from ..utils.ranks import is_main_process
from .plans import Run, StudyData, plan_runs
from .scoring import score_files, table_cells
from .study import Row, Study, check_no_seed, load_study
from .tables import latex_table, markdown_table

logger = get_logger(__name__)

_METHOD = "Means and standard deviations over seeds; 95% paired bootstrap intervals over pictures."
# Version 0.1 kept no record of its tables, so they are told by their form.
_UNRECORDED_TABLE = re.compile(
    rf"### .*\n\n(\|.*\|\n)+\n\d+ \w+ questions\. {re.escape(_METHOD)}\n"
    r"|\\begin\{table\}\n\\centering\n\\caption\{.* paired bootstrap intervals over pictures\.\}\n"
    r"\\begin\{tabular\}\{l+\}\n\\toprule\n.*\n\\midrule\n(.* \\\\\n)+\\bottomrule\n\\end\{tabular\}\n\\end\{table\}\n"
)


def compare(source: str, output: Path, overrides: Overrides, seeds: list[int], split: str | None) -> str:
    """Run a study, and write its tables. Every row is checked before the first is trained.

    Args:
        source: a shipped study's name, or the path of a YAML file.
        output: the folder for the runs and the tables.
        overrides: recipe fields for every row, as `load_recipe` takes them.
        seeds: in place of the study's and the rows' own; empty to keep those.
        split: "dev" or "test"; by default test, if it has answers.

    Returns:
        The Markdown table; "" in a process that is not the main one.
    """
    name, study = load_study(source)
    markdown_file, latex_file = output / f"{name}.md", output / f"{name}.tex"
    for path in (markdown_file, latex_file):
        _check_table_file(path, source)
    check_no_seed(overrides)
    recipe = load_recipe(study.recipe, study.settings, overrides)
    data = StudyData()
    splits = data.splits(recipe)
    split = split or ("test" if splits.get("test") else "dev")
    questions = splits.get(split)
    if not questions:
        raise InputError(f"{recipe.data or source}: no {split} questions with answers. Give --split dev.")

    scores, plans = {}, {}
    for row in study.rows:
        with located(f"{source}, row {row.name!r}"):
            if row.skip:
                continue
            if row.answers:
                scores[row.name] = score_files([row.answers], questions, recipe.aggregate)
            else:
                plans[row.name] = _plan_row(study, row, seeds, overrides, output)
                _check_row(plans[row.name], data, split, questions)

    for row_name, plan in plans.items():
        with located(f"{source}, row {row_name!r}"):
            for runs in plan:
                _train_unfinished(runs, row_name, data, output)
            files = [answers_file(runs[-1].folder, split) for runs in plan]
            scores[row_name] = score_files(files, questions, recipe.aggregate)

    if not is_main_process():
        return ""
    table = table_cells(study, scores, questions)
    caption = f"{len(questions)} {split} questions. {_METHOD}"
    markdown = markdown_table(study.title or name, table, caption)
    write_output(markdown_file, markdown)
    write_output(latex_file, latex_table(study.title or name, table, caption))
    return markdown


def _check_table_file(path: Path, source: str) -> None:
    has_records = any((path.parent / RECORDS_FOLDER).glob(f"{escape(path.name)}.*"))
    if path.is_file() and not has_records and _UNRECORDED_TABLE.fullmatch(path.read_bytes().decode(errors="replace")):
        mark_as_ours(path)
    check_output(path, inputs=[source])


def _plan_row(study: Study, row: Row, seeds: list[int], overrides: Overrides, output: Path) -> list[list[Run]]:
    """The runs of each seed."""
    seeds = seeds or row.seeds or study.seeds
    if len(set(seeds)) < len(seeds):
        raise InputError(f"the seeds are {seeds}. One run would count twice, so give each seed once.")
    return [plan_runs(study, row, seed, overrides, output) for seed in seeds]


def _check_row(plan: list[list[Run]], data: StudyData, split: str, questions: list[Question]) -> None:
    def asked(questions: list[Question]) -> set[tuple[object, ...]]:
        return {(question.id, question.picture, question.question) for question in questions}

    for runs in plan:
        if not asked(questions) <= asked(data.splits(runs[-1].recipe).get(split, [])):
            raise InputError(
                f"its settings give it other {split} questions than the study's, so its score cannot stand beside "
                "the others. Give it the same ones."
            )
        for run in runs:
            data.check(run)


def _train_unfinished(runs: list[Run], row_name: str, data: StudyData, output: Path) -> None:
    for run in runs:
        if run.is_finished:
            continue
        logger.info(f"\n{row_name}, seed {run.recipe.training['seed']}: {run.folder}")
        store = output / "-".join(["scenes", *needs_of(run.recipe).parts])
        digests = data.input_digests(run)
        with redirect_stdout(sys.stderr):  # stdout is for the table
            train(run.recipe, run.folder, store=store)
        if is_main_process():
            write_digests(run.folder, digests)
            remove_checkpoints(run.folder)
