"""Measure the OCR on a question file's pictures. `images/` lies beside it, and perhaps `lines.json`."""

import argparse
import json
import re
import string
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from statistics import mean

from PIL import Image

from viconsformer.benchmark.reading import stock_reader
from viconsformer.core.text import normalize, strip_accents
from viconsformer.extractors.ocr import VietnameseOCR
from viconsformer.extractors.pictures import open_picture

Lines = dict[str, list[str]]  # by file name


def words_of(*lines: str) -> list[str]:
    """Words without case or punctuation."""
    return re.findall(r"\w+", normalize(" ".join(lines)))


def spaced_words_of(*lines: str) -> list[str]:
    """Words as spaces part them, so that a date or a price is one word. Case and outer punctuation are dropped."""
    words = (word.strip(string.punctuation) for word in normalize(" ".join(lines)).split())
    return [word for word in words if word]


def fate(word: str, read: set[str]) -> str:
    """What became of a true word. "missing" is mostly the detector's doing, and the rest the recogniser's."""
    bare, read_bare = strip_accents(word), set(map(strip_accents, read))
    if word in read:
        return "exact"
    if bare in read_bare:
        return "wrong marks"
    if len(bare) > 1 and any(
        len(other) > len(bare) + 1 and bare in (other[: len(bare)], other[-len(bare) :]) for other in read_bare
    ):
        return "glued"
    return "wrong letters" if get_close_matches(bare, read_bare, 1, 0.65) else "missing"


def _shares(fates: Counter[str]) -> str:
    return f"{fates.total()}: " + ", ".join(f"{name} {n / fates.total():.1%}" for name, n in fates.most_common())


def report_words(truth: Lines, read: Lines) -> None:
    fates: Counter[str] = Counter()
    extra = []
    for name, lines in truth.items():
        true, found = set(words_of(*lines)), set(words_of(*read[name]))
        fates.update(fate(word, found) for word in true)
        extra += [word not in true for word in found]
    print(f"distinct words {_shares(fates)}; read but not in the labels {mean(extra or [0]):.1%}")


def report_answers(questions: dict, read: Lines, show_misses: bool = False) -> None:
    names = {image["id"]: image["filename"] for image in questions["images"]}
    held, in_order, spaced = defaultdict(list), [], []
    fates: Counter[str] = Counter()
    for question in questions["annotations"]:
        name = names[question["image_id"]]
        found, answers = words_of(*read[name]), [words_of(answer) for answer in question["answers"]]
        nearest = max(answers, key=lambda answer: mean(word in found for word in answer))
        fates.update(fate(word, set(found)) for word in nearest)
        as_spaced = set(spaced_words_of(*read[name]))
        spaced += max(
            ([word in as_spaced for word in spaced_words_of(answer)] for answer in question["answers"]), key=mean
        )
        whole = {*nearest} <= {*found}
        held[question.get("type", "")].append(whole)
        in_order.append(any(f" {' '.join(answer)} " in f" {' '.join(found)} " for answer in answers))
        if show_misses and not whole:
            print(f"  {name}: {' '.join(nearest)} <- {' | '.join(read[name]):.300}")
    share = mean(whole for group in held.values() for whole in group)
    print(f"answers {len(in_order)}: every word read {share:.1%}, and in one run {mean(in_order):.1%}")
    print("  " + ", ".join(f"{kind} {sum(group)}/{len(group)}" for kind, group in sorted(held.items())))
    print(f"  their words {_shares(fates)}")
    print(f"  their words, parted at spaces only, {len(spaced)}: exact {mean(spaced):.1%}")


def _reader(stock: bool, threads: int) -> Callable[[Image.Image], list[str]]:
    if stock:
        return stock_reader(threads)
    ocr = VietnameseOCR(threads=threads)
    return lambda picture: [line.text for line in ocr(picture).lines]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path, help="a question file, or a folder that has questions.json")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--stock", action="store_true", help="measure rapidocr as shipped instead")
    parser.add_argument("--misses", action="store_true", help="print each answer that was not read")
    arguments = parser.parse_args()

    question_file = arguments.questions / "questions.json" if arguments.questions.is_dir() else arguments.questions
    questions = json.loads(question_file.read_text(encoding="utf-8"))
    reader = _reader(arguments.stock, arguments.threads)
    read, seconds = {}, {}
    for name in (image["filename"] for image in questions["images"]):
        start = time.process_time()
        read[name] = reader(open_picture(question_file.parent / "images" / name))
        seconds[name] = time.process_time() - start
    print(f"{len(read)} photos: {mean(seconds.values()):.2f} CPU seconds each, {max(seconds.values()):.2f} at most")
    if (path := question_file.with_name("lines.json")).exists():
        report_words(json.loads(path.read_text(encoding="utf-8")), read)
    report_answers(questions, read, arguments.misses)


if __name__ == "__main__":
    main()
