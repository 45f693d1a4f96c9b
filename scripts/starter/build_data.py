"""Build the starter's training data and its dev sets, as one folder that `viconsformer train` reads.

python scripts/starter/build_data.py SETS DATA

SETS holds the public data sets; see README.md beside this script. A stopped build is resumed by the same command.
"""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections import Counter
from collections.abc import Sequence
from math import ceil
from pathlib import Path

from dev_sets import PHOTO_SETS, make_dev_split
from mixture import PICTURES, Mixture
from parts import Record, build_part, write_data_folder
from photos import PhotoSet, read_photo_set
from tqdm.auto import tqdm

from viconsformer.core.errors import InputError
from viconsformer.core.scene_set import SceneSet
from viconsformer.data import synthetic
from viconsformer.data.progress import digest, scenes_digest

WORK_FOLDER = ".build"  # hidden, so that `train` does not take its files for data
PICTURES_IN_A_PART = 1000


def parse_arguments(command_line: Sequence[str] | None) -> Namespace:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("sets", type=Path, help="the folder of the public data sets")
    parser.add_argument("output", type=Path, help="the data folder to write")
    parser.add_argument("--scale", type=float, default=1.0, help="make this many times the usual number of pictures")
    parser.add_argument("--max_photos", type=int, help="for a trial: read only so many photos of each set, dev too")
    parser.add_argument("--stores", type=Path, help="where the OCR's readings are kept, to share them between builds")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args(command_line)
    if arguments.scale <= 0 or (arguments.max_photos is not None and arguments.max_photos < 1):
        parser.error("--scale and --max_photos must be above 0")
    return arguments


def _fingerprint(seed: int, mixture: Mixture, training_photos: Sequence[PhotoSet]) -> str:
    """Changes with the seed, the OCR's readings, the held-out wordings, and the scripts and grammars."""
    generator = Path(synthetic.__file__).parent
    code = sorted([*Path(__file__).parent.glob("*.py"), *generator.glob("*.py"), *generator.glob("grammars/*.yaml")])
    readings = [scenes_digest(SceneSet(photos.scenes)) for photos in training_photos]
    return digest(seed, readings, sorted(mixture.held_out.keys), [path.read_bytes() for path in code])


def _print_sizes(split: str, questions: Sequence[Record]) -> None:
    counts = Counter(question["type"] for question in questions)
    unanswerable = Counter(question["type"] for question in questions if not question["answers"][0])
    print(f"{split}: {len(questions):,} questions")
    for name, count in counts.items():
        print(f"  {name:24}{count:8,}{unanswerable[name] / count:6.0%} without an answer")


def _claim(output: Path) -> None:
    """A build replaces its folder's files, so it takes only a new folder or an earlier build's."""
    work = output / WORK_FOLDER
    if output.is_file() or (not work.is_dir() and any(output.glob("*"))):
        raise InputError(f"{output}: this exists, and is not an earlier build. Give a new folder.")
    work.mkdir(parents=True, exist_ok=True)


def build(arguments: Namespace) -> None:
    sets, output = arguments.sets, arguments.output
    _claim(output)
    stores = arguments.stores or output / WORK_FOLDER / "ocr"

    def read_photos(questions_file: Path | str) -> PhotoSet:
        return read_photo_set(sets / questions_file, stores, arguments.max_photos)

    dev = make_dev_split(sets, {name: read_photos(path) for name, path in PHOTO_SETS.items()})
    receipts, menus = read_photos("receipts/train.json"), read_photos("menus/train.json")
    mixture = Mixture(sets, receipts, menus, arguments.seed)
    fingerprint = _fingerprint(arguments.seed, mixture, (receipts, menus))

    plan = []
    for source, usual_count in PICTURES.items():
        count = ceil(usual_count * arguments.scale)
        for start in range(0, count, PICTURES_IN_A_PART):
            plan.append((source, range(start, min(start + PICTURES_IN_A_PART, count))))
    parts = [
        build_part(output / WORK_FOLDER / "parts", source, indices, fingerprint, mixture.picture)
        for source, indices in tqdm(plan, desc="Building", unit="part", leave=False)
    ]
    train_questions, dev_questions = write_data_folder(output, parts, dev)
    _print_sizes("train", train_questions)
    _print_sizes("dev", dev_questions)


def main(command_line: Sequence[str] | None = None) -> None:
    try:
        build(parse_arguments(command_line))
    except InputError as error:
        raise SystemExit(f"error: {error}") from error


if __name__ == "__main__":
    main()
