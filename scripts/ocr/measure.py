"""Measure the OCR on a folder that has `images/`, and `lines.json` or `questions.json`."""

import argparse
import json
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from difflib import get_close_matches
from pathlib import Path
from statistics import mean

from viconsformer.core.text import normalize, strip_accents
from viconsformer.extractors.ocr import VietnameseOCR
from viconsformer.extractors.pictures import open_picture

Lines = dict[str, list[str]]  # by file name


def words_of(*lines: str) -> list[str]:
    """Words without case or punctuation."""
    return re.findall(r"\w+", normalize(" ".join(lines)))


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
    held, in_order = defaultdict(list), []
    fates: Counter[str] = Counter()
    for question in questions["annotations"]:
        name = names[question["image_id"]]
        found, answers = words_of(*read[name]), [words_of(answer) for answer in question["answers"]]
        nearest = max(answers, key=lambda answer: mean(word in found for word in answer))
        fates.update(fate(word, set(found)) for word in nearest)
        whole = {*nearest} <= {*found}
        held[question.get("type", "")].append(whole)
        in_order.append(any(f" {' '.join(answer)} " in f" {' '.join(found)} " for answer in answers))
        if show_misses and not whole:
            print(f"  {name}: {' '.join(nearest)} <- {' | '.join(read[name]):.300}")
    share = mean(whole for group in held.values() for whole in group)
    print(f"answers {len(in_order)}: every word read {share:.1%}, and in one run {mean(in_order):.1%}")
    print("  " + ", ".join(f"{kind} {sum(group)}/{len(group)}" for kind, group in sorted(held.items())))
    print(f"  their words {_shares(fates)}")


def _reader(stock: bool, threads: int) -> Callable[[Path], list[str]]:
    if stock:
        from rapidocr import RapidOCR

        engine = RapidOCR(
            params={"EngineConfig.onnxruntime.intra_op_num_threads": threads, "Global.log_level": "error"}
        )
        return lambda path: list(getattr(engine(path), "txts", None) or ())
    ocr = VietnameseOCR(threads=threads)
    return lambda path: [line.text for line in ocr(open_picture(path)).lines]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--stock", action="store_true", help="measure rapidocr as shipped instead")
    parser.add_argument("--misses", action="store_true", help="print each answer that was not read")
    arguments = parser.parse_args()

    reader = _reader(arguments.stock, arguments.threads)
    read, seconds = {}, {}
    for path in sorted((arguments.folder / "images").iterdir()):
        start = time.perf_counter()
        read[path.name] = reader(path)
        seconds[path.name] = time.perf_counter() - start
    print(f"{len(read)} photos: {mean(seconds.values()):.2f} s each, {max(seconds.values()):.2f} s at most")
    if (path := arguments.folder / "lines.json").exists():
        report_words(json.loads(path.read_text(encoding="utf-8")), read)
    if (path := arguments.folder / "questions.json").exists():
        report_answers(json.loads(path.read_text(encoding="utf-8")), read, arguments.misses)


if __name__ == "__main__":
    main()
