"""Putting a question into words."""

import random
import re
from functools import cache

from ...core.errors import InputError
from ...core.text import strip_accents
from .grammar import Writer, read_grammar

_SPACE_BEFORE_PUNCTUATION = re.compile(r" (?=[,.])")
_VAGUE_SHARE = 0.15
_ENGLISH_SHARE = 0.08
_ABBREVIATED_SHARE = 0.15
_WITHOUT_DIACRITICS_SHARE = 0.18
_RESPELT_SHARE = 0.4


@cache
def _vietnamese_rules(extended: bool) -> dict[str, str]:
    basic = read_grammar("wordings")
    rules = read_grammar("common") | basic
    if extended:
        rules |= {f"basic_{name}": rule for name, rule in basic.items()}
        rules |= read_grammar("things") | read_grammar("more_wordings")
    return rules


@cache
def _english_rules() -> dict[str, str]:
    return read_grammar("common") | read_grammar("things") | read_grammar("english")


def word_question(field: str, rng: random.Random, vague: bool = True, extended: bool = False, **mentions: str) -> str:
    """Ask for `field`, such as "title" or "phone"; "off_topic" gives a question that is not about text.

    Args:
        field: what is asked for.
        rng: the source of randomness.
        vague: allow wordings such as "tên gì?", which mean this field only because of what the picture shows.
        extended: allow the fields of `more_fields.yaml`, more wordings, speech style and English.
        **mentions: what the question may quote: the subject's `noun`, or another field as `the_name`, `the_item`...

    Returns:
        The question, with or without a capital and a question mark.
    """
    rules = _vietnamese_rules(extended)
    rule = f"ask_{field}"
    if rule not in rules:
        known = sorted(name.removeprefix("ask_") for name in rules if name.startswith("ask_"))
        raise InputError(f"there are no wordings for the field {field!r}. Choose from {', '.join(known)}.")
    if extended and rule in _english_rules() and rng.random() < _ENGLISH_SHARE:
        rules = _english_rules()
    if vague and f"vague_{field}" in rules and rng.random() < _VAGUE_SHARE:
        rule = f"vague_{field}"

    core = Writer(rules, rng, given=mentions).write(rule)
    framed = Writer(rules, rng, given={"core": core}).write("question")
    question = _SPACE_BEFORE_PUNCTUATION.sub("", " ".join(framed.split()))
    if rng.random() < 0.55:
        question = question[0].upper() + question[1:]
    (ending,) = rng.choices(("?", " ?", "", "."), weights=(12, 2, 6, 0.3))
    return question + ending


def _replace_some(question: str, replacements: dict[str, list[str]], share: float, rng: random.Random) -> str:
    for pattern, spellings in replacements.items():
        whole_words = re.compile(rf"(?<![\w.,])(?:{pattern})(?!\w)", re.IGNORECASE)
        if whole_words.search(question) and rng.random() < share:
            question = whole_words.sub(rng.choice(spellings), question)
    return question


def type_casually(question: str, rng: random.Random) -> str:
    """Retype a question as people do on a phone, by the tables in `spellings.yaml`.

    Args:
        question: in full spelling.
        rng: the source of randomness.

    Returns:
        The question, at times with abbreviations, with a price or a day spelt in another way, or without diacritics.
    """
    tables = read_grammar("spellings")
    question = _replace_some(question, tables["variants"], _RESPELT_SHARE, rng)
    if rng.random() < _ABBREVIATED_SHARE:
        question = _replace_some(question, tables["abbreviations"], share=0.7, rng=rng)
    return strip_accents(question) if rng.random() < _WITHOUT_DIACRITICS_SHARE else question
