"""Reading a study's YAML file."""

import unicodedata
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, Field, NonNegativeInt, ValidationError, model_validator

from ..core.errors import InputError, located
from ..training.recipe import Overrides
from ..training.yaml_files import find_yaml, parse_yaml

STUDIES = Path(__file__).parent / "studies"

# Some keyboards type diacritics as characters of their own. LaTeX cannot set those, and names would not match.
_Text = Annotated[str, AfterValidator(lambda text: unicodedata.normalize("NFC", text))]


class _Section(BaseModel, extra="forbid", coerce_numbers_to_str=True):
    @model_validator(mode="before")
    @classmethod
    def _drop_empty_fields(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        return {name: value for name, value in fields.items() if value not in (None, {})}


class Row(_Section):
    """One system of a study.

    Args:
        name: as the table shows it.
        settings: recipe fields of its own.
        pretraining: the fields of a run that comes first, whose model it then fine-tunes.
        seeds: in place of the study's.
        answers: an outside file of answers, in place of training.
        skip: why it is not run.
        note: a remark for the table.
    """

    name: _Text
    settings: dict[str, Any] = {}
    pretraining: dict[str, Any] = {}
    seeds: list[NonNegativeInt] = []
    answers: Path | None = None
    skip: _Text = ""
    note: _Text = ""

    @model_validator(mode="after")
    def _check_is_trained_or_answered(self) -> Self:
        if self.answers and (self.settings or self.pretraining):
            raise ValueError("a row with `answers` is not trained, so it takes no settings. Keep one or the other")
        return self


class Study(_Section):
    """Variants of one recipe, to be set side by side.

    Args:
        title: of the table.
        recipe: a shipped recipe's name, or a file.
        settings: recipe fields for every row.
        seeds: each row is trained once with each.
        reference: the name of the row that the others are compared with.
        rows: the systems.
    """

    title: _Text = ""
    recipe: str
    settings: dict[str, Any] = {}
    seeds: list[NonNegativeInt] = Field([0], min_length=1)
    reference: _Text = ""
    rows: list[Row] = Field(min_length=1)


def check_no_seed(settings: Overrides) -> None:
    """Refuse a seed among a study's settings, which its `seeds` would overrule.

    Args:
        settings: of the study, of a row or of the command line.
    """
    fields = dict(settings)
    training = fields.get("training")
    if fields.keys() & {"seed", "training.seed"} or (isinstance(training, dict) and "seed" in training):
        raise InputError("the seed is set by the study. Give `seeds` in its file, or --seeds.")


def _validate(content: Any) -> Study:
    try:
        return Study.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        place = " ".join(str(part + 1 if isinstance(part, int) else part) for part in first["loc"])
        message = first["msg"].removeprefix("Value error, ")
        raise InputError(f"{place or 'the study'}: {message}. See docs/studies.md.") from None


def load_study(source: str) -> tuple[str, Study]:
    """Read a study. Its recipe and its files of answers are found from its own folder.

    Args:
        source: a shipped study's name, or the path of a YAML file.

    Returns:
        The study's name, which its tables get, and its content.
    """
    path, text = find_yaml(source, "study", STUDIES)
    with located(source):
        study = _validate(parse_yaml(text))
        names = [row.name for row in study.rows]
        for name in names:
            if names.count(name) > 1:
                raise InputError(f"two rows are named {name!r}. Rename one.")
        for settings in (study.settings, *(row.settings for row in study.rows)):
            check_no_seed(settings)
        scored = [row.name for row in study.rows if not row.skip]
        study.reference = study.reference or next(iter(scored), "")
        if study.reference not in scored:
            raise InputError(f"the reference {study.reference!r} is not a row that is run. Name one of: {scored}.")
    if (path.parent / study.recipe).is_file():
        study.recipe = str(path.parent / study.recipe)
    for row in study.rows:
        row.answers = row.answers and path.parent / row.answers
    return path.stem, study
