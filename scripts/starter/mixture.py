"""What the starter is trained on, and how much of each source."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from asked_picture import AskedPicture, Source
from contrasts import Contrasts
from covers import Covers
from dev_sets import dev_titles, dev_wordings
from finishing import finish
from menus import Menus, align_menus, plain_dishes
from openvivqa import OpenViVQA
from out_of_place import OutOfPlace
from photos import PhotoSet, load_photo_set
from receipts import Receipts
from synthetic_scenes import SyntheticScenes
from word_lists import foreign_titles, make_corpus, read_books
from wordings import PeoplesWordings

from viconsformer import load_scenes
from viconsformer.data.readers.questions import read_questions

# Of every 100 pictures. A real picture is used many times, each time varied.
SHARES = {
    "synthetic": 19,
    "contrasts": 22,
    "covers": 14,
    "receipts": 2.5,
    "menus": 1.5,
    "openvivqa-answered": 25,
    "openvivqa-completed": 13,
    "openvivqa-notices": 1,
    "openvivqa-unanswered": 2,
}
_KIND_OF_SOURCE = {"covers": "cover", "receipts": "receipt", "menus": "menu"}
_MOST_PICTURES = 10**9


def _load_menus(sets: Path, photos: PhotoSet, dishes: Sequence[str]) -> Menus:
    questions = read_questions(sets / "menu-lines", "train")
    lines = load_scenes(sets / "menu-lines")
    transcribed = {question.file_name: lines[question.image_id] for question in questions}
    menus = align_menus(photos.questions, photos.scenes, is_transcribed=False)
    menus += align_menus(questions, transcribed, is_transcribed=True)
    return Menus(menus, dishes)


class Mixture:
    """Makes any number of training pictures.

    Args:
        sets: the folder of the data sets.
        data: the folder that `read_photos.py` wrote.
        seed: draws the names and titles that synthetic pictures borrow.
    """

    def __init__(self, sets: Path, data: Path, seed: int) -> None:
        rng = Random(seed)
        self._held_out = dev_wordings(sets)
        titles = dev_titles(sets)
        books = read_books(sets / "text/books.csv", titles)
        menu_questions = [each for name in ("menus", "menu-lines") for each in read_questions(sets / name, "train")]
        dishes = plain_dishes(menu_questions)
        sentences = (sets / "text/treebank-train.txt").read_text(encoding="utf-8").splitlines()
        corpus = make_corpus(books, sentences, dishes, rng)
        wordings = [question.question for question in read_questions(sets / "openvivqa", "train")]
        wordings = [wording for wording in wordings if wording not in self._held_out]
        openvivqa = OpenViVQA(sets / "openvivqa-short", sets / "openvivqa", self._held_out)

        self._out_of_place = OutOfPlace(wordings)
        self._sources: dict[str, Source] = {
            "synthetic": SyntheticScenes(corpus, PeoplesWordings(wordings), self._out_of_place).picture,
            "contrasts": Contrasts(corpus).picture,
            "covers": Covers(sets / "book-covers", titles, corpus, foreign_titles(books), rng).picture,
            "receipts": Receipts(load_photo_set(sets, data, "receipts"), corpus, rng).picture,
            "menus": _load_menus(sets, load_photo_set(sets, data, "menus"), dishes).picture,
            "openvivqa-answered": openvivqa.answered,
            "openvivqa-completed": openvivqa.completed,
            "openvivqa-notices": openvivqa.notice,
            "openvivqa-unanswered": openvivqa.unanswered,
        }

    def picture(self, rng: Random, source: str | None = None) -> AskedPicture:
        """Return a finished picture of one `source`, or of any by their shares."""
        source = source or rng.choices(list(SHARES), list(SHARES.values()))[0]
        picture = self._sources[source](rng.randrange(_MOST_PICTURES), rng)
        if source in _KIND_OF_SOURCE:
            picture.asked.extend(self._out_of_place.ask(_KIND_OF_SOURCE[source], rng))
        # OpenViVQA's words have no boxes to begin with, and its sources choose their own share of them.
        return finish(picture, self._held_out, may_lose_boxes=not source.startswith("openvivqa"), rng=rng)
