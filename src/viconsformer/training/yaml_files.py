"""Finding and parsing the YAML files of recipes and studies."""

import re
from pathlib import Path
from typing import Any

import yaml

from ..core.errors import InputError
from ..utils.files import open_text

# One thousand in Vietnamese, and one in YAML.
DOTTED_THOUSANDS = re.compile(r"[1-9]\d{0,2}(\.\d{3})+")
_EXPONENT_FORM = re.compile(r"^[-+]?\d[\d.]*[eE][-+]?\d+$")
# YAML 1.1 reads 010 as eight, and 1:30 as ninety.
_OTHER_BASE = re.compile(r"[-+]?0\d+|.*:.*")


class _Loader(yaml.SafeLoader):
    """Reads 1e-4 as a number, as YAML 1.2 does, and refuses a repeated key, of which PyYAML would keep the last."""

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise InputError(f"line {key.start_mark.line + 1}: {key.value!r} is given twice. Keep one.")
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)

    def construct_number(self, node: Any) -> int | float | str:
        """Leave a number that could be misread as text, for the field that takes it to judge."""
        if DOTTED_THOUSANDS.fullmatch(node.value) or _OTHER_BASE.fullmatch(node.value):
            return str(node.value)
        return self.construct_yaml_int(node) if node.tag.endswith("int") else self.construct_yaml_float(node)

    def construct_null(self, node: Any) -> dict[str, Any] | None:
        """Tell a section with nothing under it, which changes nothing, from `null`, which clears it."""
        return None if node.value else {}


_Loader.add_implicit_resolver("tag:yaml.org,2002:float", _EXPONENT_FORM, list("+-0123456789"))
_Loader.add_constructor("tag:yaml.org,2002:int", _Loader.construct_number)
_Loader.add_constructor("tag:yaml.org,2002:float", _Loader.construct_number)
_Loader.add_constructor("tag:yaml.org,2002:null", _Loader.construct_null)


def parse_yaml(text: str) -> Any:
    """Parse a file's text, or one value from the command line.

    Args:
        text: YAML, with no Python tags.

    Returns:
        Its content. A key with nothing after it holds `{}`.
    """
    try:
        # Text that is copied from a web page has no-break spaces, which YAML would take for letters.
        return yaml.load(text.replace("\xa0", " "), _Loader)
    except InputError:
        raise
    except RecursionError:
        raise InputError("nested hundreds of levels deep. Check that it is the right file.") from None
    except (yaml.YAMLError, ValueError) as error:  # PyYAML lets a bad date or number through as a ValueError
        reason = " ".join(str(error).split()).replace('in "<unicode string>",', "at")
        raise InputError(f"not valid YAML. {reason}") from error


def find_yaml(source: str, kind: str, shipped: Path, beside: Path | None = None) -> tuple[Path, str]:
    """Find a recipe or a study.

    Args:
        source: the name of a shipped one, or a path.
        kind: "recipe" or "study", for the error.
        shipped: the folder of those that come with the package.
        beside: a file whose folder is searched before the working one.

    Returns:
        The file's path and its text.
    """
    candidates = [shipped / f"{source}.yaml"]
    if beside is not None:
        candidates.append(beside.parent / source)
    candidates.append(Path(source))
    for path in candidates:
        if path.is_file():
            with open_text(path) as file:
                return path, file.read()
    names = ", ".join(sorted(path.stem for path in shipped.glob("*.yaml")))
    raise InputError(f"{source}: no such {kind} or file. Give a YAML file, or one of: {names}.")
