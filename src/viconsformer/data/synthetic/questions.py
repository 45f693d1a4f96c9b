"""Choosing what to ask about a synthetic picture."""

import random
from collections import Counter
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from ...core.scene import Line
from .grammar import Writer, read_grammar, read_themes
from .wordings import word_question

if TYPE_CHECKING:
    from .scenes import MadeUpScene

_LONGEST_ANSWER = 32  # words
_LONGEST_QUOTE = 8
_OFF_TOPIC_SHARE = 0.3  # of the questions without an answer
_UNLISTED_SHARE = 0.35  # of those about a price list: they name an item that is not on it
_TRIES = 12


class Asked(NamedTuple):
    """A question, its answer, and the type by which it is scored."""

    question: str
    answer: str
    type: str


class _Fact(NamedTuple):
    answer: str
    mentions: dict[str, str]
    key: str = ""  # the mention without which the question would be about something else


def _lies_below(upper: Line, lower: Line) -> bool:
    shared_width = min(upper.box[2], lower.box[2]) - max(upper.box[0], lower.box[0])
    return shared_width > 0.5 * min(upper.box[2] - upper.box[0], lower.box[2] - lower.box[0])


class Asker:
    """Asks about one picture, by the table in `fields.yaml`, and favours what it has not asked yet.

    Args:
        made_up: the picture.
        rng: the source of randomness.
    """

    def __init__(self, made_up: "MadeUpScene", rng: random.Random) -> None:
        self._made_up, self._rng = made_up, rng
        self._table = read_grammar("fields")
        self._settings = read_grammar(made_up.kind)
        self._texts = {name: field.text for name, field in made_up.fields.items()}
        self._picture_text = f" {' '.join(word.text for word in made_up.scene.words).lower()} "
        self._facts: dict[str, list[_Fact]] = {}
        self._add_fields()
        self._add_positions()
        self._weights = {field: float(self._table[field]["weight"]) for field in self._facts}

    def _add(self, field: str, fact: _Fact) -> None:
        if fact.answer.count(" ") < _LONGEST_ANSWER:
            self._facts.setdefault(field, []).append(fact)

    def _subject_mentions(self, field: str) -> dict[str, str]:
        named = {
            f"the_{name}": self._texts[name] for name in ("name", "title") if name in self._texts and name != field
        }
        return {"noun": self._made_up.noun} | {
            rule: text for rule, text in named.items() if text.count(" ") < _LONGEST_QUOTE
        }

    def _add_fields(self) -> None:
        texts = self._texts
        repeats = Counter((name.partition(":")[0], text.lower()) for name, text in texts.items())
        for field, entry in self._table.items():
            if holder := next((name for name in (field, *entry.get("else", ())) if name in texts), None):
                self._add(field, _Fact(texts[holder], self._subject_mentions(holder)))
        for name, text in texts.items():
            field, _, group = name.partition(":")
            partner = self._table[field].get("by")
            key = texts.get(f"{partner}:{group}")
            if key and repeats[partner, key.lower()] == 1:
                self._add(field, _Fact(text, {f"the_{partner}": key}, key))

    def _add_positions(self) -> None:
        made_up, rng = self._made_up, self._rng
        lines = [line for line in made_up.scene.lines if line.words[0].source < made_up.subject_lines]
        if not lines:
            return
        largest, *others = sorted(lines, key=lambda line: -line.height)
        if not others or largest.height > 1.15 * others[0].height:
            self._add("largest", _Fact(largest.text, {}))
        if "text" not in self._facts and made_up.kind != "cover":
            self._add("text", _Fact(" ".join(line.text for line in lines), {}))
        pairs = [pair for pair in pairwise(lines) if _lies_below(*pair)]
        if pairs and len(made_up.boards) == 1:
            if pairs[0][0] is lines[0]:
                self._add("first_line", _Fact(lines[0].text, {}))
            if pairs[-1][1] is lines[-1]:
                self._add("last_line", _Fact(lines[-1].text, {}))
        for upper, lower in pairs:
            self._add_quoting("below", upper.text, lower.text)
            self._add_quoting("above", lower.text, upper.text)
        words = rng.choice(lines).text.split()
        cut = rng.randint(1, 4)
        if len(words) > cut:
            self._add_quoting("after", " ".join(words[:cut]), " ".join(words[cut:]))
            self._add_quoting("before", " ".join(words[-cut:]), " ".join(words[:-cut]))

    def _add_quoting(self, field: str, quote: str, answer: str) -> None:
        is_unique = self._picture_text.count(f" {quote.lower()} ") == 1
        if is_unique and len(quote) > 2 and quote.count(" ") < _LONGEST_QUOTE:
            self._add(field, _Fact(answer, {"the_quote": quote}, quote))

    def _as_typed(self, mentions: dict[str, str]) -> dict[str, str]:
        recase = self._rng.choice((str.lower, str.lower, str.title, str))
        return {rule: text if rule == "noun" else recase(text.strip(",:;")) for rule, text in mentions.items()}

    def ask(self) -> Asked:
        """Return a question that the picture answers."""
        while True:
            (field,) = self._rng.choices(list(self._weights), list(self._weights.values()))
            facts = self._facts[field]
            fact = facts[0] if not facts[0].key and self._rng.random() < 0.6 else self._rng.choice(facts)
            for _ in range(_TRIES):
                question = word_question(field, self._rng, not fact.key, **self._as_typed(fact.mentions))
                if fact.key.strip(",:;").lower() in question.lower():
                    self._weights[field] = max(0.01, self._weights[field] * (1 - 0.8 / len(facts)))
                    return Asked(question, fact.answer, self._table[field].get("type", field))

    def ask_unanswerable(self) -> Asked:
        """Return a question that the picture does not answer, with an empty answer."""
        if "price:2" in self._texts and self._rng.random() < _UNLISTED_SHARE:
            item = Writer(self._rng.choice(read_themes(self._made_up.kind)), self._rng).write("ware")
            if f" {item.split()[0].lower()}" not in self._picture_text:
                mentions = self._as_typed({"the_item": item})
                return Asked(word_question("price", self._rng, False, **mentions), "", "price")
        # What a neighbouring board holds is neither a right answer nor clearly a wrong one.
        held = {name.partition(":")[0] for name in self._texts}
        own = self._rng.random() < 0.65
        lacking = [
            field
            for field in self._settings["may_lack" if own else "never_has"]
            if not held & {field, *self._table[field].get("else", ()), *self._table[field].get("unless", ())}
        ]
        if lacking and self._rng.random() > _OFF_TOPIC_SHARE:
            field = self._rng.choice(lacking)
            mentions = self._as_typed(self._subject_mentions(field)) if own else {}
            return Asked(word_question(field, self._rng, False, **mentions), "", self._table[field].get("type", field))
        return Asked(word_question("off_topic", self._rng), "", "off_topic")
