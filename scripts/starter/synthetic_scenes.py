"""Synthetic scenes, as the package's OCR would read them."""

from random import Random

from asked_picture import AskedPicture
from cloze import cloze
from misreading import misread
from out_of_place import OutOfPlace
from wordings import PeoplesWordings

from viconsformer.data.synthetic import Corpus, make_up

# Parcel labels are left out, so that they can show what fine-tuning does.
KIND_WEIGHTS = {
    "shop": 30,
    "notice": 9,
    "announcement": 4,
    "street": 5,
    "road": 4,
    "hours": 2,
    "branches": 3,
    "prices": 4,
    "menu": 2,
    "receipt": 5,
    "label": 6,
    "poster": 4,
    "card": 2,
    "cover": 7,
    "book": 3,
}
_QUESTIONS_EACH = 5
_UNANSWERABLE_SHARE = 0.18
_CLUTTER_SHARE = 0.7
_CLOZE_SHARE = 0.35
_CLOZE_KINDS = ("shop", "notice", "street", "road", "poster", "label", "hours", "announcement")
_PLAIN_RECEIPT_SHARE = 0.25  # many tills print no diacritics


class SyntheticScenes:
    """Every kind of scene, with the extended questions and some of people's own wordings."""

    def __init__(self, corpus: Corpus, people: PeoplesWordings, out_of_place: OutOfPlace) -> None:
        self._corpus = corpus
        self._people = people
        self._out_of_place = out_of_place

    def picture(self, index: int, rng: Random) -> AskedPicture:
        (kind,) = rng.choices(list(KIND_WEIGHTS), list(KIND_WEIGHTS.values()))
        synthetic = make_up(kind, rng, self._corpus, clutter=rng.random() < _CLUTTER_SHARE)
        generated = synthetic.ask(rng, _QUESTIONS_EACH, _UNANSWERABLE_SHARE, extended=True)
        asked = [self._people.reword(each, synthetic, rng) for each in generated]
        if kind in _CLOZE_KINDS and rng.random() < _CLOZE_SHARE and (extra := cloze(synthetic.scene, rng)):
            asked.append(extra)
        asked += self._out_of_place.ask(kind, rng)
        is_plain = kind == "receipt" and rng.random() < _PLAIN_RECEIPT_SHARE
        return misread(AskedPicture(synthetic.scene, asked), rng, without_diacritics=is_plain)
