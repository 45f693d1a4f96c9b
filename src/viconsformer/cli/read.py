"""Print the text in a photo, or in each page of a document."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    """Add the command's arguments to `parser`."""
    parser.add_argument("photo", type=Path, metavar="PHOTO")
    parser.add_argument("--json", action="store_true", help="print a record of a scenes file, with boxes in pixels")


def run(arguments: Namespace) -> None:
    """Run the command with its parsed `arguments`."""
    import numpy as np

    from ..extractors.documents import DocumentReader
    from ..extractors.engines import OCR_NAME

    (scene,) = DocumentReader({"text": OCR_NAME})([arguments.photo])
    if not arguments.json:
        for number, page in enumerate(scene.pages, start=1):
            if scene.later_pages:
                print(f"--- page {number} ---")
            for line in page.lines:
                print(line.text)
        return
    record = {"image_id": arguments.photo.name} | scene.to_dict(features=False)
    for page_record in (record, *record.get("later_pages", ())):
        for name, digits in (("boxes", 1), ("scores", 3)):
            page_record[name] = np.round(page_record.get(name, []), digits).tolist()
    print(json.dumps(record, ensure_ascii=False))
