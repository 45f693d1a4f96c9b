"""Writing a data set as chats for vision-language models, in TRL's conversational prompt-completion layout."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tqdm.auto import tqdm

from ..core.errors import InputError, list_faults
from ..core.needs import SceneNeeds
from ..core.picture_names import Picture
from ..core.question import Question
from ..core.scene import Scene
from ..core.scene_set import SceneSet
from ..utils.ownership import check_output, holding_output, writing_output
from .chat_pictures import plain_files
from .finding import find_scenes
from .readers.pictures import list_pictures, locate_pictures, match_pictures
from .readers.questions import find_question_file, has_answers, read_question_file, require_answers
from .readers.sources import pictures_with_data
from .spelling import spell_like_pictures

_OCR_HEADING = "Chữ trong ảnh:"


def _prompt(question: str, scene: Scene | None, instruction: str) -> str:
    parts = [question, instruction]
    if scene is not None:
        pages = ["\n".join(line.text for line in page.lines) for page in scene.pages]
        parts.insert(0, _OCR_HEADING + "\n" + "\n\n".join(pages))
    return "\n\n".join(part.strip() for part in parts if part)


def _read_text(
    questions: list[Question], data: str, scenes: Sequence[str | Path], images: str | None, store: Path
) -> SceneSet:
    found, unreadable = find_scenes(questions, data, SceneNeeds(text=True), store, scenes=scenes, images=images)
    if faults := list(dict.fromkeys(unreadable.values())):
        raise InputError(f"{len(faults)} pictures could not be read. Mend them and run again.{list_faults(faults)}")
    found.count_missing(questions)
    return found


def _picture_paths(questions: list[Question], source: str, folder: Path) -> dict[Picture, list[str]]:
    root = locate_pictures(source)
    if not list_pictures(root):
        raise InputError(f"{source}: no pictures. Give their folder or zip file as --images, or add --text_only --ocr.")
    files = match_pictures(questions, root)
    return {
        picture: [str(path) for path in plain_files(file, folder)]
        for picture, file in tqdm(files.items(), desc="Pictures", unit="picture", leave=False, disable=None)
    }


def write_chats(
    data: str,
    output: Path,
    *,
    split: str | None = None,
    images: str | None = None,
    scenes: Sequence[str | Path] = (),
    ocr: bool = False,
    text_only: bool = False,
    instruction: str = "",
) -> int:
    """Write one JSON line for each question: its `id`, `images`, `prompt` and, unless it is hidden, `completion`.

    Args:
        data: a question file, a folder, a zip file or a Hub data set.
        output: a `.jsonl` file. Pictures that have to be unpacked or converted go into `chat-pictures` beside it.
        split: `train`, `dev` or `test`, unless `data` is one question file.
        images: a folder or zip file of pictures, if they are not with `data`.
        scenes: scenes files or feature stores, if they are not with `data`.
        ocr: put the picture's text before the question. Pictures without a scene are read.
        text_only: leave the pictures out, for a data set or a model that has none.
        instruction: goes after each question.

    Returns:
        The number of chats.
    """
    if output.suffix.lower() != ".jsonl":
        raise InputError(f"{output}: give a file name that ends in .jsonl.")
    if scenes and not ocr:
        raise InputError("--scenes gives the text for the prompts. Add --ocr, or leave it out.")
    question_file = find_question_file(data, split)
    questions = read_question_file(question_file)
    is_answered = has_answers(questions)
    if is_answered:
        require_answers(questions, question_file)
    inputs = [str(question_file), *scenes]
    _check_replaceable(output, inputs)

    with holding_output(output):
        paths = None
        if not text_only:
            paths = _picture_paths(questions, images or pictures_with_data(data), output.parent / "chat-pictures")
        texts = None
        if ocr:
            # The store is hidden, so that in a data set's folder it is not taken for that set's own scenes.
            texts = _read_text(questions, data, scenes, images, output.parent / ".chat-scenes")
            questions = spell_like_pictures(questions, texts)
        with writing_output(output, inputs) as file:
            for question in questions:
                scene = None if texts is None else texts.find(*question.picture)
                chat: dict[str, Any] = {"id": question.id}
                if paths is not None:
                    chat["images"] = paths[question.picture]
                chat["prompt"] = [{"role": "user", "content": _prompt(question.question, scene, instruction)}]
                if is_answered:
                    chat["completion"] = [{"role": "assistant", "content": question.answers[0]}]
                file.write((json.dumps(chat, ensure_ascii=False) + "\n").encode())
    return len(questions)


def _check_replaceable(output: Path, inputs: Sequence[str | Path]) -> None:
    """Even of our own files, only earlier chats are replaced, and never a data set's scenes."""
    check_output(output, inputs)
    if output.exists() and output.stat().st_size:
        with output.open("rb") as file:
            if "prompt" not in json.loads(file.readline()):
                raise InputError(f"{output}: this file exists, and does not hold chats. Give another --output.")
