"""Building the training split in parts that a stopped build keeps, and joining them into one data folder."""

import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from asked_picture import AskedPicture
from dev_sets import Split

from viconsformer import Scene
from viconsformer.utils.files import write_text, writing

Record = dict[str, Any]


def _scene_record(image_id: str, scene: Scene) -> Record:
    record = {"image_id": image_id} | scene.to_dict(features=False)
    if "boxes" in record and scene.width:
        record["boxes"] = np.round(record["boxes"], 1).tolist()  # a tenth of a pixel; the file is a third as large
    return record


def _json_line(record: Record) -> str:
    return json.dumps(record, ensure_ascii=False) + "\n"


def _is_current(path: Path, header: str) -> bool:
    if not path.is_file():
        return False
    with path.open(encoding="utf-8") as file:
        return file.readline() == header


def build_part(
    folder: Path, source: str, indices: range, fingerprint: str, make: Callable[[str, int], AskedPicture]
) -> Path:
    """Write some pictures of one source to a file, unless an earlier build has.

    Args:
        folder: of the parts.
        source: its name, which is also the `type` of its questions.
        indices: the pictures' numbers.
        fingerprint: of all else that they depend on. A part with another one is made again.
        make: gives a picture by its source and number.

    Returns:
        The file: a line that says what it was made from, then a line for each picture.
    """
    path = folder / f"{source}-{indices.start:06}.part"
    header = f"{fingerprint} {indices.stop}\n"
    if _is_current(path, header):
        return path
    lines = [header]
    for index in indices:
        image_id = f"train-{source}-{index}"
        scene, asked = make(source, index)
        questions = [
            {
                "id": f"{image_id}-{number}",
                "image_id": image_id,
                "question": question,
                "answers": [answer],
                "type": source,
            }
            for number, (question, answer, _) in enumerate(asked)
        ]
        if questions:
            lines.append(_json_line({"scene": _scene_record(image_id, scene), "questions": questions}))
    write_text(path, "".join(lines))
    return path


def _write_questions(path: Path, questions: Iterable[Record]) -> None:
    write_text(path, _json_line({"annotations": list(questions)}))


def write_data_folder(output: Path, parts: Sequence[Path], dev: Split) -> tuple[list[Record], list[Record]]:
    """Write `train.json`, `dev.json` and `scenes.jsonl`, and return the questions of the first two."""
    train_questions = []
    with writing(output / "scenes.jsonl") as scenes_file:
        for part in parts:
            with part.open(encoding="utf-8") as file:
                next(file)  # its header
                for picture in map(json.loads, file):
                    train_questions += picture["questions"]
                    scenes_file.write(_json_line(picture["scene"]).encode())
        for image_id, scene in dev.scenes.items():
            scenes_file.write(_json_line(_scene_record(image_id, scene)).encode())
    dev_questions = [question._asdict() for question in dev.questions]
    _write_questions(output / "train.json", train_questions)
    _write_questions(output / "dev.json", dev_questions)
    return train_questions, dev_questions
