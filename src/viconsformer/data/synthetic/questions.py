"""Choosing what to ask about a synthetic picture."""

import random
from typing import NamedTuple

from .facts import Facts
from .fields import LabelledScene
from .grammar import Writer, read_grammar, read_themes
from .near_misses import recombined, unlisted_name
from .wordings import type_casually, word_question

# Shares of the questions without an answer. Each is a share of what the kinds before it leave.
_REASONING_SHARE = 0.08  # comparisons, sums and counts; three times as many where there are prices
_UNLISTED_SHARE = 0.35  # where there is a price list, they name an item that is not on it
_NEAR_MISS_SHARE = 0.55  # the same in extended questions, for any list
_OFF_TOPIC_SHARE = 0.3

_OWN_FIELD_SHARE = 0.65  # of the missing fields, those that this kind of picture often has
_EXTENDED_OWN_FIELD_SHARE = 0.85
_CANDIDATES = 25  # from which a near miss is chosen
_TRIES = 12


class Asked(NamedTuple):
    """A question about a picture.

    Args:
        question: as it is typed.
        answer: words of the picture, or "" if its text has no answer.
        type: the name by which it is scored.
    """

    question: str
    answer: str
    type: str


def _without_punctuation(mention: str) -> str:
    return mention.strip(",:;")


class Asker:
    """Asks about one picture, by the table in `fields.yaml`, and favours what it has not asked yet.

    Args:
        picture: the scene and its fields.
        rng: the source of randomness.
        extended: whether to ask the wider range of questions; see `SyntheticScene.ask`.
    """

    def __init__(self, picture: LabelledScene, rng: random.Random, extended: bool = False) -> None:
        self._picture = picture
        self._rng = rng
        self._extended = extended
        self._facts = Facts(picture, rng, extended)
        self._table = self._facts.table
        self._weights = {field: float(self._table[field]["weight"]) for field in self._facts.by_field}

    def ask(self) -> Asked:
        """Return a question that the picture answers."""
        while True:
            (field,) = self._rng.choices(list(self._weights), list(self._weights.values()))
            facts = self._facts.by_field[field]
            is_about_subject = not facts[0].key and self._rng.random() < 0.6
            fact = facts[0] if is_about_subject else self._rng.choice(facts)
            if question := self._word(field, fact.mentions, fact.key, vague=not fact.key):
                self._weights[field] = max(0.01, self._weights[field] * (1 - 0.8 / len(facts)))
                return self._asked(question, fact.answer, field)

    def ask_unanswerable(self) -> Asked:
        """Return a question that the picture does not answer, with an empty answer."""
        asked = (self._ask_to_reason() or self._ask_near_miss()) if self._extended else self._ask_unlisted_price()
        return asked or self._ask_missing_field() or self._ask_off_topic()

    def _word(self, field: str, mentions: dict[str, str], key: str = "", vague: bool = False) -> str:
        """A wording that quotes `key`, or "" if none was found."""
        for _ in range(_TRIES):
            recase = self._rng.choice((str.lower, str.lower, str.title, str))
            typed = {
                rule: text if rule == "noun" else recase(_without_punctuation(text)) for rule, text in mentions.items()
            }
            question = word_question(field, self._rng, vague, self._extended, **typed)
            if _without_punctuation(key).lower() in question.lower():
                return question
        return ""

    def _asked(self, question: str, answer: str, field: str) -> Asked:
        if self._extended:
            question = type_casually(question, self._rng)
        return Asked(question, answer, type=self._table.get(field, {}).get("type", field))

    def _ask_off_topic(self) -> Asked:
        return self._asked(word_question("off_topic", self._rng, extended=self._extended), "", "off_topic")

    def _ask_unlisted_price(self) -> Asked | None:
        if "price:2" not in self._facts.texts or self._rng.random() >= _UNLISTED_SHARE:
            return None
        item = Writer(self._rng.choice(read_themes(self._picture.kind)), self._rng).write("ware")
        if f" {item.split()[0].lower()}" in self._facts.picture_text:
            return None
        return self._asked(self._word("price", {"the_item": item}), "", "price")

    def _ask_to_reason(self) -> Asked | None:
        """The result of a comparison, a sum or a count is printed nowhere, so it cannot be copied."""
        items = self._facts.listed("item")
        has_prices = len(items) > 1
        if self._rng.random() >= _REASONING_SHARE * (3 if has_prices else 1):
            return None
        if not has_prices:
            return self._asked(self._word("count", {"noun": self._picture.noun}), "", "count")
        item, other_item = self._rng.sample(items, 2)
        return self._asked(self._word("comparison", {"the_item": item, "other_item": other_item}), "", "comparison")

    def _ask_near_miss(self) -> Asked | None:
        """Ask about an entry that one of the picture's lists lacks: a dish, a price, a town or a branch."""
        lists = [
            (field, key_field)
            for field in self._facts.by_field
            for key_field in self._facts.key_fields(field)
            if self._table[key_field].get("drawn_from") in self._picture.theme and self._facts.listed(key_field)
        ]
        if not lists or self._rng.random() >= _NEAR_MISS_SHARE:
            return None
        ((field, key_field),) = self._rng.choices(lists, [self._table[field]["weight"] for field, _ in lists])
        writer = Writer(self._picture.theme, self._rng)
        candidates = [writer.write(self._table[key_field]["drawn_from"]) for _ in range(_CANDIDATES)]
        listed = self._facts.listed(key_field)
        if key_field == "item":
            candidates += recombined(listed, self._rng)
        key = unlisted_name(listed, candidates, self._rng)
        if key is None or f" {key.lower()} " in self._facts.picture_text:
            return None
        question = self._word(field, self._facts.key_mentions(key_field, key), key)
        return self._asked(question, "", field) if question else None

    def _ask_missing_field(self) -> Asked | None:
        settings = read_grammar(self._picture.kind)
        is_own = self._rng.random() < (_EXTENDED_OWN_FIELD_SHARE if self._extended else _OWN_FIELD_SHARE)
        fields = settings["may_lack" if is_own else "never_has"]
        if is_own and self._extended:
            fields = fields + settings.get("may_also_lack", [])
        missing = [field for field in fields if self._clearly_lacks(field)]
        if not missing or self._rng.random() <= _OFF_TOPIC_SHARE:
            return None
        field = self._rng.choice(missing)
        if is_own:
            question = self._word(field, self._facts.subject_mentions(field))
        else:
            question = word_question(field, self._rng, vague=False, extended=self._extended)
        return self._asked(question, "", field)

    def _clearly_lacks(self, field: str) -> bool:
        # What a neighbouring board holds is neither a right answer nor clearly a wrong one.
        held = {name.partition(":")[0] for name in self._facts.texts}
        settings = self._table[field]
        related = (field, *settings.get("else", ()), *settings.get("unless", ()))
        return held.isdisjoint(name.partition(":")[0] for name in related)
