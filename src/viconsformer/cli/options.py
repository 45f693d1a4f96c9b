"""Reading the command line so that no option is dropped."""

from argparse import Action, ArgumentError, ArgumentParser, Namespace
from typing import Any

from .shared import parse_overrides


class _StoreOnce(Action):
    """argparse's own action keeps the last of a repeated option, and says nothing of the others."""

    def __call__(self, parser: Any, namespace: Namespace, values: Any, option_string: str | None = None) -> None:
        given = vars(namespace).setdefault("_options_given", set())
        if self.dest in given:
            if self.nargs not in ("+", "*"):
                raise ArgumentError(self, "it is given twice, and takes one value. Keep one.")
            values = getattr(namespace, self.dest) + values
        given.add(self.dest)
        setattr(namespace, self.dest, values)


class StrictParser(ArgumentParser):
    """A parser in which a repeated option is an error, unless it takes a list, to which it then adds.

    Args:
        **kwargs: those of `ArgumentParser`.
    """

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(allow_abbrev=False, **kwargs)
        self.register("action", None, _StoreOnce)


def typed_overrides(arguments: Namespace) -> list[tuple[str, Any]]:
    """Collect the recipe's fields that a command was given.

    Args:
        arguments: of `train` or `compare`.

    Returns:
        Each field's name and value. A repeated field is listed each time, since only the recipe's schema knows
        whether it takes a list.
    """
    options: list[list[str]] = []
    for word in arguments.overrides:
        if word.startswith("--") or not options:
            options.append([])
        options[-1].append(word)
    fields: list[tuple[str, Any]] = [field for words in options for field in parse_overrides(words).items()]
    if data := arguments.data:
        fields.append(("data", data[0]) if len(data) == 1 else ("data_sets", data))
    for name in ("images", "scenes"):
        if value := getattr(arguments, name):
            fields.append((name, value))
    return fields
