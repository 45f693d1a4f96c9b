"""Listing what a synthetic picture answers."""

import random
import re
from collections import Counter
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from ...core.scene import Line
from .fields import LabelledScene
from .grammar import read_grammar

_LONGEST_ANSWER = 32  # words
_LONGEST_QUOTE = 8


class Fact(NamedTuple):
    """One answer, and what a question may say to get it.

    Args:
        answer: words of the picture.
        mentions: the texts that a question may quote, by the rule of the wordings that each stands for.
        key: the mention without which the question would be about something else.
    """

    answer: str
    mentions: dict[str, str]
    key: str = ""


@cache
def read_field_table(extended: bool) -> dict[str, dict[str, Any]]:
    """Read what can be asked.

    Args:
        extended: whether `more_fields.yaml` adds to `fields.yaml`.

    Returns:
        The settings of each field.
    """
    table = dict(read_grammar("fields"))
    if extended:
        for field, settings in read_grammar("more_fields").items():
            table[field] = table.get(field, {}) | settings
    return table


def _lies_below(upper: Line, lower: Line) -> bool:
    shared_width = min(upper.box[2], lower.box[2]) - max(upper.box[0], lower.box[0])
    return shared_width > 0.5 * min(upper.box[2] - upper.box[0], lower.box[2] - lower.box[0])


class Facts:
    """All that one picture answers. `by_field` lists the `Fact`s of each field that has some.

    Args:
        picture: the scene and its fields.
        rng: the source of randomness.
        extended: whether the fields of `more_fields.yaml` are included.
    """

    def __init__(self, picture: LabelledScene, rng: random.Random, extended: bool) -> None:
        self._picture = picture
        self.table = read_field_table(extended)
        self.texts = {name: field.text for name, field in picture.fields.items()}
        self.picture_text = f" {' '.join(word.text for word in picture.scene.words).lower()} "
        self.by_field: dict[str, list[Fact]] = {}
        self._add_single_fields()
        self._add_listed_fields()
        self._add_positions(rng)
        if extended:
            self._add_neighbouring_items()

    def subject_mentions(self, field: str) -> dict[str, str]:
        """Find the ways of naming the picture's subject.

        Args:
            field: the one that is asked for, which the question must not give away.

        Returns:
            The texts by rule.
        """
        mentions = {"noun": self._picture.noun}
        for name in ("name", "title"):
            if name != field and name in self.texts and self.texts[name].count(" ") < _LONGEST_QUOTE:
                mentions[f"the_{name}"] = self.texts[name]
        return mentions

    def key_mentions(self, key_field: str, key: str) -> dict[str, str]:
        """Name one entry of a list.

        Args:
            key_field: the field that tells the entries apart, such as `item`.
            key: its text.

        Returns:
            The text, by the rule that it stands for.
        """
        return {self.table[key_field].get("stands_for", f"the_{key_field}"): key}

    def key_fields(self, field: str) -> list[str]:
        """Return the fields that can tell one `field` of a list from the others."""
        by = self.table[field].get("by", [])
        return [by] if isinstance(by, str) else by

    def listed(self, field: str) -> list[str]:
        """Return the texts of `field:1`, `field:2` and so on, in that order."""
        texts: list[str] = []
        while (name := f"{field}:{len(texts) + 1}") in self.texts:
            texts.append(self.texts[name])
        return texts

    def _add(self, field: str, fact: Fact) -> None:
        if self.table[field]["weight"] and fact.answer.count(" ") < _LONGEST_ANSWER:
            self.by_field.setdefault(field, []).append(fact)

    def _add_single_fields(self) -> None:
        for field, settings in self.table.items():
            holders = [name for name in (field, *settings.get("else", ())) if name in self.texts]
            if not holders:
                continue
            answer = self.texts[holders[0]]
            if "part" in settings and (part := re.search(settings["part"], answer, re.IGNORECASE)):
                answer = part[1]
            self._add(field, Fact(answer, self.subject_mentions(holders[0])))

    def _add_listed_fields(self) -> None:
        repeats = Counter((name.partition(":")[0], text.lower()) for name, text in self.texts.items())
        for name, text in self.texts.items():
            field, _, number = name.partition(":")
            for key_field in self.key_fields(field):
                key = self.texts.get(f"{key_field}:{number}")
                if key and repeats[key_field, key.lower()] == 1:
                    self._add(field, Fact(text, self.key_mentions(key_field, key), key))

    def _add_neighbouring_items(self) -> None:
        items = self.listed("item")
        for earlier, later in pairwise(items):
            if items.count(earlier) == items.count(later) == 1:
                self._add("next_item", Fact(later, {"the_item": earlier}, earlier))
                self._add("previous_item", Fact(earlier, {"the_item": later}, later))

    def _add_positions(self, rng: random.Random) -> None:
        picture = self._picture
        lines = [line for line in picture.scene.lines if line.words[0].source < picture.subject_lines]
        if not lines:
            return
        largest, *others = sorted(lines, key=lambda line: -line.height)
        if not others or largest.height > 1.15 * others[0].height:
            self._add("largest", Fact(largest.text, {}))
        if "text" not in self.by_field and picture.kind not in ("cover", "book"):
            self._add("text", Fact(" ".join(line.text for line in lines), {}))
        stacked = [(upper, lower) for upper, lower in pairwise(lines) if _lies_below(upper, lower)]
        if stacked and len(picture.boards) == 1:
            if stacked[0][0] is lines[0]:
                self._add("first_line", Fact(lines[0].text, {}))
            if stacked[-1][1] is lines[-1]:
                self._add("last_line", Fact(lines[-1].text, {}))
        for upper, lower in stacked:
            self._add_quoting("below", quote=upper.text, answer=lower.text)
            self._add_quoting("above", quote=lower.text, answer=upper.text)
        words = rng.choice(lines).text.split()
        cut = rng.randint(1, 4)
        if len(words) > cut:
            self._add_quoting("after", quote=" ".join(words[:cut]), answer=" ".join(words[cut:]))
            self._add_quoting("before", quote=" ".join(words[-cut:]), answer=" ".join(words[:-cut]))

    def _add_quoting(self, field: str, quote: str, answer: str) -> None:
        is_unique = self.picture_text.count(f" {quote.lower()} ") == 1
        if is_unique and len(quote) > 2 and quote.count(" ") < _LONGEST_QUOTE:
            self._add(field, Fact(answer, {"the_quote": quote}, quote))
