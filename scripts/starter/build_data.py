"""Make the starter's training data: made-up scenes and real covers, as our OCR would read them.

python scripts/starter/build_data.py --covers COVERS --books books.csv --street_questions openvivqa-train.csv \
    --sentences treebank-train.txt --output DATA
"""

import csv
import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

from cloze import cloze
from covers import real_covers
from misreading import Asked, misread
from wordings import PeoplesWordings, as_typed

from viconsformer.core.scene import Scene
from viconsformer.data.readers.scenes import write_scenes_file
from viconsformer.data.synthetic import Corpus, make_up
from viconsformer.utils.files import write_json

# Parcel labels are left out, so that they can show what fine-tuning does.
KINDS = {"shop": 10, "notice": 5, "prices": 3, "street": 2, "cover": 7}
REAL_COVERS_SHARE = 0.3
QUESTIONS_EACH = 3
UNANSWERABLE = 0.15
CLOZE_SHARE = 0.6


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def make_corpus(books: list[dict[str, str]], sentences: list[str], rng: Random) -> Corpus:
    phrases = []
    for words in (sentence.replace("_", " ").split() for sentence in sentences):
        start = rng.randrange(len(words))
        phrase = words[start : start + rng.randint(3, 8)]
        if all(map(str.isalpha, phrase)):
            phrases.append(" ".join(phrase))
    titles = [book["title"].removeprefix("Sách ").split(" (")[0].split(" - ")[0] for book in books]
    return Corpus(
        titles=[title for title in titles if 0 < len(title.split()) < 14],
        authors=sorted({book["author"] for book in books if 1 < len(book["author"].split()) < 5}),
        publishers=[book["publisher"] for book in books if book["publisher"].lower().startswith(("nhà xuất", "nxb"))],
        phrases=phrases,
        syllables=sorted({word.lower() for phrase in phrases for word in phrase.split()}),
    )


def foreign_titles(books: list[dict[str, str]]) -> list[str]:
    parts = {part.strip() for book in books for part in re.split(r" - |[():]", book["title"])}
    return sorted(part for part in parts if re.fullmatch(r"[A-Za-z' ]{9,40}", part) and " " in part.strip())


def pictures(arguments: Namespace, split: str) -> Iterator[tuple[Scene, list[Asked]]]:
    rng = Random(f"{arguments.seed}/{split}")
    sentences = arguments.sentences.read_text(encoding="utf-8").splitlines()
    books = read_rows(arguments.books)
    corpus = make_corpus(books, 10 * sentences, rng)
    people = PeoplesWordings([row["question"] for row in read_rows(arguments.street_questions)])
    covers = real_covers(arguments.covers, split, corpus, foreign_titles(books), rng)
    while True:
        if rng.random() < REAL_COVERS_SHARE:
            scene, asked = next(covers)
        else:
            (kind,) = rng.choices(list(KINDS), list(KINDS.values()))
            made_up = make_up(kind, rng, corpus, clutter=rng.random() < 0.7)
            scene = made_up.scene
            asked = [people.reword(each, made_up, rng) for each in made_up.ask(rng, QUESTIONS_EACH, UNANSWERABLE)]
            if kind != "cover" and rng.random() < CLOZE_SHARE and (more := cloze(scene, rng)):
                asked.append(more)
        scene, asked = misread(scene, asked, rng)
        yield scene, [(as_typed(question, rng), answer, kind) for question, answer, kind in asked]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--covers", type=Path, required=True, help="train.json, dev.json and the covers' scenes")
    parser.add_argument("--books", type=Path, required=True, help="a CSV with title, author and publisher")
    parser.add_argument("--street_questions", type=Path, required=True, help="a CSV with a question column")
    parser.add_argument("--sentences", type=Path, required=True, help="Vietnamese text, a sentence a line")
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--pictures", type=int, default=60_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    scenes = {}
    for split, count in (("train", arguments.pictures), ("dev", 300)):
        records = []
        for index, (scene, asked) in enumerate(islice(pictures(arguments, split), count)):
            scenes[f"{split}-{index}"] = scene
            records += [
                {"image_id": f"{split}-{index}", "question": question, "answers": [answer], "type": kind}
                for question, answer, kind in asked
            ]
        write_json(arguments.output / f"{split}.json", {"annotations": records})
    write_scenes_file(arguments.output / "scenes.jsonl", scenes)


if __name__ == "__main__":
    main()
