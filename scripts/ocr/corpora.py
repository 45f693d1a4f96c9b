"""Reading phrases from text, CSV and book-cover files."""

import argparse
import csv
import json
import random
import re
from collections.abc import Iterator
from pathlib import Path

from viconsformer.core.text import normalize, split_words
from viconsformer.data.synthetic import make_up
from viconsformer.extractors.ocr.alphabet import ALPHABET

_PLAIN = str.maketrans("Ð‘’“”–—_", "Đ''\"\"-- ")
_BRACKET_TOKENS = {"LBKT": "(", "RBKT": ")"}  # as the treebank writes them


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--corpora",
        type=Path,
        nargs="+",
        required=True,
        help="text files (a phrase a line), CSV files (a phrase a cell) or question files (the text of their "
        "pictures in the ocr.jsonl beside them, or else their answers)",
    )
    parser.add_argument("--made-up", type=int, default=0, help="also take the text of this many made-up scenes")
    parser.add_argument(
        "--held-out", type=Path, nargs="*", default=[], help="question files whose pictures and titles to leave out"
    )


def _picture_texts(path: Path, pictures: set[str], titles: set[str]) -> Iterator[str]:
    content = json.loads(path.read_text(encoding="utf-8"))
    questions, scenes = content["annotations"], path.with_name("ocr.jsonl")
    wanted = {question["image_id"] for question in questions}
    wanted -= {image["id"] for image in content.get("images", ()) if image.get("filename") in pictures}
    wanted -= {question["image_id"] for question in questions if titles & {*map(normalize, question["answers"])}}
    if not scenes.exists():
        yield from (question["answers"][0] for question in questions if question["image_id"] in wanted)
        return
    for scene in map(json.loads, scenes.read_text(encoding="utf-8").splitlines()):
        if scene["image_id"] in wanted:
            # Without boxes, the texts are single words in reading order.
            yield from scene["texts"] if "boxes" in scene else [" ".join(scene["texts"])]


def _phrases(path: Path, pictures: set[str], titles: set[str]) -> Iterator[str]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        if path.suffix == ".csv":
            for row in csv.DictReader(file):
                if row.pop("image_name", None) not in pictures and normalize(row.get("title", "")) not in titles:
                    yield from row.values()
        elif path.suffix == ".json":
            yield from _picture_texts(path, pictures, titles)
        else:
            yield from file


def _made_up_lines(scenes: int) -> Iterator[str]:
    rng = random.Random(0)
    for kind in rng.choices(["shop", "street", "notice", "prices", "cover"], [4, 1, 1, 1, 2], k=scenes):
        yield from make_up(kind, rng, clutter=False).scene.texts


def _tidy(phrase: str) -> str:
    text = " ".join(_BRACKET_TOKENS.get(word, word) for word in split_words(phrase.translate(_PLAIN)))
    return re.sub(r" (?=[,.:;!?)])|(?<=\() ", "", text)


def read_corpora(arguments: argparse.Namespace) -> list[list[str]]:
    """The phrases that the OCR can write, of each corpus and of made-up signs and covers."""
    pictures, titles = set(), set()
    for path in arguments.held_out:
        content = json.loads(path.read_text(encoding="utf-8"))
        pictures |= {image["filename"] for image in content["images"]}
        for question in content["annotations"]:
            if question.get("type") == "title":
                titles |= {*map(normalize, question["answers"])}
    writable = set(ALPHABET)
    corpora = [map(_tidy, _phrases(path, pictures, titles)) for path in arguments.corpora]
    if arguments.made_up:
        corpora.append(map(_tidy, _made_up_lines(arguments.made_up)))
    return [[phrase for phrase in corpus if phrase and writable >= {*phrase}] for corpus in corpora]
