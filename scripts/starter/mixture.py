"""What the starter is trained on, and how much of each source."""

from functools import cached_property
from pathlib import Path
from random import Random

from asked_picture import AskedPicture, Source
from covers import Covers
from dev_sets import dev_titles, dev_wordings
from finishing import finish
from menus import Menus, align_menus, plain_dishes
from openvivqa import OpenViVQA
from photos import PhotoSet
from receipts import Receipts
from synthetic_scenes import SyntheticScenes
from word_lists import foreign_titles, make_corpus, read_books
from wordings import PeoplesWordings

from viconsformer import load_scenes
from viconsformer.data.readers.questions import read_questions
from viconsformer.data.synthetic import Corpus

# How many pictures each source makes. A real picture is used several times, each time varied.
PICTURES = {
    "synthetic": 36_000,
    "covers": 5_000,
    "receipts": 2_000,
    "menus": 2_400,
    "openvivqa": 8_700,
    "openvivqa-other": 3_000,
}


class Mixture:
    """Makes any picture of any source, by the seed, the source and the picture's number alone.

    Args:
        data: the folder of the data sets.
        receipts: the training receipts, as the OCR read them.
        menus: the training menus, likewise.
        seed: of the whole build.
    """

    def __init__(self, data: Path, receipts: PhotoSet, menus: PhotoSet, seed: int) -> None:
        self._data = data
        self._receipts = receipts
        self._menus = menus
        self._seed = seed
        self._sources: dict[str, Source] = {}
        self.held_out = dev_wordings(data)

    def picture(self, source: str, index: int) -> AskedPicture:
        """Return one finished picture."""
        # A source is loaded on first use, so a resumed build skips those that are done.
        if source not in self._sources:
            self._sources[source] = self._load(source, Random(f"{self._seed}/{source}"))
        rng = Random(f"{self._seed}/{source}/{index}")
        picture = self._sources[source].picture(index, rng)
        # OpenViVQA's words have no boxes to begin with, and that source chooses its own share of them.
        return finish(picture, self.held_out, may_lose_boxes=not source.startswith("openvivqa"), rng=rng)

    @cached_property
    def _books(self) -> list[dict[str, str]]:
        return read_books(self._data / "text/books.csv", dev_titles(self._data))

    @cached_property
    def _dishes(self) -> list[str]:
        sets = [read_questions(self._data / folder, "train") for folder in ("menus", "menu-lines")]
        return plain_dishes(question for questions in sets for question in questions)

    @cached_property
    def _corpus(self) -> Corpus:
        sentences = (self._data / "text/treebank-train.txt").read_text(encoding="utf-8").splitlines()
        return make_corpus(self._books, sentences, self._dishes, Random(f"{self._seed}/corpus"))

    def _load_menus(self) -> Menus:
        questions = read_questions(self._data / "menu-lines", "train")
        lines = load_scenes(self._data / "menu-lines")
        transcribed = {question.file_name: lines[question.image_id] for question in questions}
        menus = align_menus(self._menus.questions, self._menus.scenes, is_transcribed=False)
        menus += align_menus(questions, transcribed, is_transcribed=True)
        return Menus(menus, self._dishes)

    def _load(self, source: str, rng: Random) -> Source:
        data = self._data
        match source:
            case "synthetic":
                wordings = [question.question for question in read_questions(data / "openvivqa", "train")]
                people = PeoplesWordings([wording for wording in wordings if wording not in self.held_out])
                return SyntheticScenes(self._corpus, people)
            case "covers":
                return Covers(data / "book-covers", dev_titles(data), self._corpus, foreign_titles(self._books), rng)
            case "receipts":
                return Receipts(self._receipts, self._corpus, rng)
            case "menus":
                return self._load_menus()
            case _:
                with_answers = source == "openvivqa"
                return OpenViVQA(data / "openvivqa-short", data / "openvivqa", self.held_out, with_answers)
