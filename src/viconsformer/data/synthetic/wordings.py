"""Putting a question into words."""

import random
import re
from functools import cache

from ...core.errors import InputError
from .grammar import Writer, read_grammar

_SPACE_BEFORE_MARK = re.compile(r" (?=[,.])")


@cache
def _rules() -> dict[str, str]:
    return read_grammar("common") | read_grammar("wordings")


def word_question(field: str, rng: random.Random, vague: bool = True, **mentions: str) -> str:
    """Ask for `field`, such as "title" or "phone"; "off_topic" gives a question that is not about text.

    Args:
        field: what is asked for.
        rng: the source of randomness.
        vague: allow wordings such as "tên gì?", which mean this field only because of what the picture shows.
        mentions: what the question may quote: the subject's `noun`, or another field as `the_name`, `the_item`...

    Returns:
        The question, typed as people type them.
    """
    rules = _rules()
    if f"ask_{field}" not in rules:
        known = sorted(name.removeprefix("ask_") for name in rules if name.startswith("ask_"))
        raise InputError(f"there are no wordings for the field {field!r}. Choose from {', '.join(known)}.")
    rule = f"vague_{field}" if vague and f"vague_{field}" in rules and rng.random() < 0.15 else f"ask_{field}"
    core = Writer(rules, rng, given=mentions).write(rule)
    question = _SPACE_BEFORE_MARK.sub("", " ".join(Writer(rules, rng, given={"core": core}).write("question").split()))
    if rng.random() < 0.55:
        question = question[0].upper() + question[1:]
    return question + rng.choices(("?", " ?", "", "."), (12, 2, 6, 0.3))[0]
