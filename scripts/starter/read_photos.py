"""Read the photos of the starter's data sets with the OCR, and join the dev sets into one.

python scripts/starter/read_photos.py SETS DATA

SETS holds the public data sets; see README.md beside this script. A stopped run is resumed by the same command.
"""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from pathlib import Path

from dev_sets import PHOTO_SETS, make_dev_split
from photos import TRAINING_PHOTOS, read_photo_set

from viconsformer.data.readers.scenes import write_scenes_file
from viconsformer.utils.files import write_json


def main(command_line: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("sets", type=Path, help="the folder of the public data sets")
    parser.add_argument("data", type=Path, help="the folder to write")
    parser.add_argument("--stores", type=Path, help="where the OCR's readings are kept; by default, in DATA")
    arguments = parser.parse_args(command_line)
    sets, data = arguments.sets, arguments.data
    stores = arguments.stores or data / "stores"

    dev = make_dev_split(sets, {name: read_photo_set(sets / path, stores) for name, path in PHOTO_SETS.items()})
    (data / "dev").mkdir(parents=True, exist_ok=True)
    write_scenes_file(data / "dev/scenes.jsonl", dev.scenes)
    write_json(data / "dev/dev.json", {"annotations": [question._asdict() for question in dev.questions]})
    for name in TRAINING_PHOTOS:
        write_scenes_file(data / f"{name}.jsonl", read_photo_set(sets / name / "train.json", stores).scenes)


if __name__ == "__main__":
    main()
