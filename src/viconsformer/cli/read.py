"""Print the text in a photo."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("photo", type=Path, metavar="PHOTO")
    parser.add_argument("--json", action="store_true", help="print a record of a scenes file, with boxes in pixels")


def run(arguments: Namespace) -> None:
    import numpy as np

    from ..extractors.ocr import VietnameseOCR
    from ..extractors.pictures import open_picture

    picture = open_picture(arguments.photo)
    scene = VietnameseOCR()(picture)
    if not arguments.json:
        for line in scene.lines:
            print(line.text)
        return
    record = {"image_id": arguments.photo.name} | scene.to_dict(features=False)
    for name, digits in (("boxes", 1), ("scores", 3)):
        record[name] = np.round(record.get(name, []), digits).tolist()
    print(json.dumps(record, ensure_ascii=False))
