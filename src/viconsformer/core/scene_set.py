"""Scenes by picture."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath

from .errors import InputError, located
from .question import Question
from .scene import Scene

PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".gif", ".tif", ".tiff", ".heic", ".heif", ".avif")
_NUMBERED = re.compile(r"(?:coco_[a-z]+\d{4}_)?0*(\d+)(?:\.0)?")


def _plain(name: object) -> str:
    return unicodedata.normalize("NFC", str(name)).strip().replace("\\", "/").lower()


def picture_key(name: object) -> str:
    """One key for `7`, `"7"`, `images/000000000007.jpg` and `COCO_val2014_000000000007.jpg`."""
    key = _plain(name)
    if key.endswith(PICTURE_SUFFIXES):
        key = key.rpartition("/")[2].rpartition(".")[0]
    numbered = _NUMBERED.fullmatch(key)
    return numbered[1] if numbered else key


def folders_agree(first: str, second: str) -> bool:
    """Whether the folders of one path end in those of the other. 2024/a.jpg is not 2025/a.jpg."""
    folders = (reversed(PurePosixPath(path).parts[:-1]) for path in (first, second))
    return all(a == b for a, b in zip(*folders, strict=False))


class PictureIndex:
    """Finds which of some ids or file names a question's picture goes by."""

    def __init__(self, names: list[str]) -> None:
        self.names: dict[str, list[str]] = {}
        for name in names:
            self.names.setdefault(picture_key(name), []).append(name)
        self.by_file = any(_plain(name).endswith(PICTURE_SUFFIXES) for name in names)

    def find(self, image_id: object, file_name: str = "") -> str | None:
        # A set's ids and file names need not agree: picture 5 may be 7.jpg. So only one of them is tried.
        wanted = file_name if file_name and self.by_file else str(image_id)
        found = self.names.get(picture_key(wanted), [])
        if "/" in (path := _plain(wanted)):
            found = [name for name in found if folders_agree(_plain(name), path)]
        if len(found) > 1:
            found = (
                [name for name in found if _plain(name) == path]
                or [name for name in found if _plain(name).endswith(f"/{path}")]
                or found
            )
        if len(found) > 1:
            raise InputError(f"picture {wanted!r} could be {found[0]!r} or {found[1]!r}. Give its whole name.")
        return found[0] if found else None


def join_scenes(scenes: Sequence[Scene]) -> Scene:
    """One picture's scene from several, of which one may give the text and another the regions."""
    if len(scenes) == 1:
        return scenes[0]
    givers = {}
    for part in ("texts", "regions", "grid"):
        givers[part], *others = [scene for scene in scenes if getattr(scene, part)] or scenes[:1]
        if others:
            raise InputError(f"two sources give {part}. Leave one out.")
    extractors = {part: name for scene in scenes for part, name in scene.extractors.items()}
    return givers["texts"].replace(regions=givers["regions"].regions, grid=givers["grid"].grid, extractors=extractors)


class SceneSet(Mapping[str, Scene]):
    """Each picture's scene, held once however many questions it has, from one source or joined from several.

    With `allow_missing`, a picture that is not listed has an empty scene. That suits a file of regions alone, which
    lists only the pictures in which something was found.
    """

    def __init__(self, *sources: Mapping[str, Scene], name: str = "the scenes", allow_missing: bool = False) -> None:
        self.sources = [(source, PictureIndex(list(source))) for source in sources]
        self.name, self.allow_missing = name, allow_missing
        self._empty = Scene()

    def has(self, image_id: object, file_name: str = "") -> bool:
        return any(index.find(image_id, file_name) is not None for _, index in self.sources)

    def find(self, image_id: object, file_name: str = "") -> Scene:
        names = [(source, index.find(image_id, file_name)) for source, index in self.sources]
        parts = [source[name] for source, name in names if name is not None]
        if not parts and not self.allow_missing:
            raise InputError(f"{self.name}: no scene for picture {file_name or image_id!r}. Add one.")
        with located(f"{self.name}, image {image_id}"):
            return join_scenes(parts) if parts else self._empty

    def count_missing(self, questions: Sequence[Question]) -> int:
        """Count the questions whose picture has no scene, or refuse them where that cannot mean "nothing was found"."""
        missing = [question for question in questions if not self.has(question.image_id, question.file_name)]
        if missing and (not self.allow_missing or len(missing) > max(len(questions) / 2, 20)):
            first = missing[0]
            raise InputError(
                f"{self.name}: no scene for picture {first.image_id!r} of question {first.id} ({len(missing)} of "
                f'{len(questions)} questions lack one). Add a line for it, with "texts": [] if nothing was found.'
            )
        return len(missing)

    def __getitem__(self, image_id: object) -> Scene:
        if not self.has(image_id) and not self.allow_missing:
            raise KeyError(image_id)
        return self.find(image_id)

    def __contains__(self, image_id: object) -> bool:
        return self.has(image_id)

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(name for source, _ in self.sources for name in source))

    def __len__(self) -> int:
        return sum(1 for _ in self)
