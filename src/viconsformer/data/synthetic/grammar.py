"""Random text from the rules in `grammars/`.

A rule lists alternatives, split by `|`. Within one:

    3*text    is drawn three times as often       {rule}    draws from another rule
    <a|b>     is a or b                           {=rule}   keeps to one of its alternatives throughout
    [a|b]     is a, b or, half the time, nothing  {01-12}   is a number, padded like the first
    {#}       is 1, then 2, and so on
"""

import random
import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from .corpus import Corpus

_TOKEN = re.compile(r"\{[^}]*\}|[<>\[\]|]|[^{<>\[\]|]+")
_WEIGHT = re.compile(r"\s*(\d+)\*")
_RANGE = re.compile(r"\{(\d+)-(\d+)\}")


class _Number(NamedTuple):
    low: int
    high: int
    digits: int


class _Reference(NamedTuple):
    rule: str
    sticky: bool


Alternative = list["str | _Number | _Reference | list[Alternative]"]


@cache
def read_grammar(name: str) -> dict[str, Any]:
    """Read one file of `grammars/`. One that `extends` another starts from that one's settings and rules.

    Args:
        name: the file's, without `.yaml`.

    Returns:
        Its content. That is cached, so do not change it.
    """
    text = (Path(__file__).parent / "grammars" / f"{name}.yaml").read_text(encoding="utf-8")
    grammar = yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    if "extends" not in grammar:
        return grammar
    parent = read_grammar(grammar["extends"])
    return parent | grammar | {"rules": parent["rules"] | grammar["rules"]}


@cache
def read_themes(kind: str) -> list[dict[str, str]]:
    """List the themes of a kind of scene, such as the trades of shops.

    Args:
        kind: one of `ALL_KINDS`.

    Returns:
        All the rules of each theme, as many times over as its weight.
    """
    grammar = read_grammar(kind)
    shared_rules = read_grammar("common") | read_grammar("things") | grammar["rules"]
    themes = []
    for theme in grammar.get("themes", [{}]):
        themes += [shared_rules | theme] * theme.get("weight", 1)
    return themes


def _parse_choice(tokens: Iterator[str]) -> list[Alternative]:
    choice: list[Alternative] = []
    parts: Alternative = []
    weight = 1
    for token in tokens:
        if token in ">]":
            break
        if token == "|":
            choice += [parts] * weight
            parts, weight = [], 1
        elif token in "<[":
            inner = _parse_choice(tokens)
            nothing: list[Alternative] = [[]] * len(inner)
            parts.append(inner if token == "<" else inner + nothing)
        elif number := _RANGE.fullmatch(token):
            parts.append(_Number(int(number[1]), int(number[2]), len(number[1])))
        elif token.startswith("{"):
            parts.append(_Reference(token.strip("{=}"), sticky=token.startswith("{=")))
        elif not parts and (weighted := _WEIGHT.match(token)):
            weight = int(weighted[1])
            parts.append(token[weighted.end() :])
        else:
            parts.append(token)
    return choice + [parts] * weight


@cache
def _parse(rule: str) -> list[Alternative]:
    tokens = _TOKEN.findall(re.sub(r"\s+\|\s+", "|", rule))
    return _parse_choice(iter(tokens))


class Writer:
    """Expands rules for one board or question.

    Args:
        rules: by name.
        rng: the source of randomness.
        corpus: its texts come before the rules.
        given: fixed texts by rule, which come before both.
    """

    def __init__(
        self,
        rules: Mapping[str, str],
        rng: random.Random,
        corpus: Corpus | None = None,
        given: Mapping[str, str] | None = None,
    ) -> None:
        self._rules = rules
        self._rng = rng
        self._corpus = corpus
        self._given = dict(given or {})
        self._kept: dict[str, Alternative] = {}
        self._numbers = count(1)

    def give(self, **texts: str) -> None:
        """Fix some rules' texts from now on.

        Args:
            **texts: by rule.
        """
        self._given.update(texts)

    def write(self, rule: str, sticky: bool = False) -> str:
        """Expand one rule.

        Args:
            rule: its name.
            sticky: whether to keep to the alternative that it took the first time.

        Returns:
            The text.
        """
        if rule == "#":
            return str(next(self._numbers))
        if rule in self._given:
            return self._given[rule]
        if self._corpus and (text := self._corpus.draw(rule, self._rng)):
            return text
        alternative = self._rng.choice(_parse(self._rules[rule]))
        if sticky:
            alternative = self._kept.setdefault(rule, alternative)
        return self._expand(alternative)

    def _expand(self, alternative: Alternative) -> str:
        text = ""
        for part in alternative:
            if isinstance(part, str):
                text += part
            elif isinstance(part, _Reference):
                text += self.write(part.rule, sticky=part.sticky)
            elif isinstance(part, _Number):
                text += str(self._rng.randint(part.low, part.high)).zfill(part.digits)
            else:
                text += self._expand(self._rng.choice(part))
        return text
