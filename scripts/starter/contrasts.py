"""Several questions about one picture that differ in a word or two, and whose answers look alike.

Elsewhere in the mixture, a label's two dates or a sign's two branches are too rare to be learnt in a short run.
"""

import re
from random import Random

from asked_picture import AskedPicture
from misreading import misread
from out_of_place import ask_about_a_living_thing

from viconsformer.data.synthetic import Asked, Corpus, SyntheticScene, make_up

# By the kind of picture: its weight, and the types of question that are confused on it.
_CONTRASTS = {
    "label": (32, ("date",)),
    "branches": (18, ("address", "phone")),
    "shop": (18, ("name", "owner", "wifi", "website", "facebook", "hours", "price")),
    "prices": (8, ("price",)),
    "receipt": (24, ("price", "quantity", "line_total")),
}
_CANDIDATES = 100
_UNANSWERABLE_SHARE = 0.25
_MOST_ANSWERED = 4
_SHARE_WITH_A_NEAR_MISS = 0.65
_PARTS_OF_AN_ADDRESS = ("house_number", "street", "ward", "district", "province")
_NAMES_A_BRANCH = re.compile(r"c[ơo] s[ởo] (s[ốo] )?\d|chi nh[áa]nh|\bc[sn] ?\d", re.IGNORECASE)


def _contrasting(synthetic: SyntheticScene, types: tuple[str, ...], rng: Random) -> list[Asked]:
    """Questions of these types, of which no two have the same answer. Each asks for a whole field or a missing one."""
    whole_fields = {field.text for name, field in synthetic.fields.items() if not name.startswith(_PARTS_OF_AN_ADDRESS)}
    candidates = [
        each for each in synthetic.ask(rng, _CANDIDATES, _UNANSWERABLE_SHARE, extended=True) if each.type in types
    ]
    if synthetic.kind == "branches":  # a question that names none is about the first
        candidates = [each for each in candidates if _NAMES_A_BRANCH.search(each.question)]
    by_answer = {each.answer: each for each in candidates if each.answer in whole_fields}
    near_misses = [each for each in candidates if not each.answer] if rng.random() < _SHARE_WITH_A_NEAR_MISS else []
    return [*list(by_answer.values())[:_MOST_ANSWERED], *near_misses[:1]]


class Contrasts:
    """Synthetic scenes without clutter, so that they are short and the questions decide the answers."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus

    def picture(self, index: int, rng: Random) -> AskedPicture:
        (kind,) = rng.choices(list(_CONTRASTS), [weight for weight, _ in _CONTRASTS.values()])
        synthetic = make_up(kind, rng, self._corpus, clutter=False)
        asked = _contrasting(synthetic, _CONTRASTS[kind][1], rng)
        if kind == "shop":
            asked.append(ask_about_a_living_thing(rng))
        return misread(AskedPicture(synthetic.scene, asked), rng)
