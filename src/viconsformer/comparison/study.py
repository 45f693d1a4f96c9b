"""Reading a study's YAML file."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from ..core.errors import InputError, located
from ..training.recipe import find_yaml, parse_yaml

STUDIES = Path(__file__).parent / "studies"


class Row(BaseModel, extra="forbid", coerce_numbers_to_str=True):
    """docs/studies.md describes each field."""

    name: str
    settings: dict[str, Any] = {}
    pretraining: dict[str, Any] = {}
    seeds: list[int] = []
    answers: Path | None = None
    skip: str = ""
    note: str = ""


class Study(BaseModel, extra="forbid", coerce_numbers_to_str=True):
    title: str = ""
    recipe: str
    settings: dict[str, Any] = {}
    seeds: list[int] = Field([0], min_length=1)
    reference: str = ""
    rows: list[Row] = Field(min_length=1)


def load_study(source: str) -> tuple[str, Study]:
    """A study's name and content. Files that it names are found from its own folder."""
    path, text = find_yaml(source, "study", STUDIES)
    with located(source):
        try:
            study = Study.model_validate(parse_yaml(text))
        except ValidationError as error:
            first = error.errors()[0]
            place = " ".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"]) or "the study"
            raise InputError(f"{place}: {first['msg']}. See docs/studies.md.") from None
        names_given = [row.name for row in study.rows]
        if len(set(names_given)) < len(names_given):
            raise InputError("two rows have the same name. Rename one.")
        scored = [row.name for row in study.rows if not row.skip]
        study.reference = study.reference or next(iter(scored), "")
        if study.reference not in scored:
            raise InputError(f"the reference {study.reference!r} is not a row that is run. Name one of: {scored}.")
    if (path.parent / study.recipe).is_file():
        study.recipe = str(path.parent / study.recipe)
    for row in study.rows:
        row.answers = row.answers and path.parent / row.answers
    return path.stem, study
