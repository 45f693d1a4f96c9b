"""Scenes by picture."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest

from .errors import InputError, located
from .picture_names import PictureIndex, refuse_shared_names
from .question import Question
from .scene import Scene

_FEW_QUESTIONS = 20  # in so small a set, nothing may have been found in most of the pictures


def join_scenes(scenes: Sequence[Scene]) -> Scene:
    """Make one picture's scene from several.

    Args:
        scenes: one may give the text and another the regions, but no two the same part.

    Returns:
        A scene with every part.
    """
    if len(scenes) == 1:
        return scenes[0]
    if any(scene.later_pages for scene in scenes):
        by_page = zip_longest(*(scene.pages for scene in scenes), fillvalue=Scene())
        first, *later_pages = (join_scenes(pages) for pages in by_page)
        return first.replace(later_pages=later_pages)
    source_of = {}
    for part in ("texts", "regions", "grid"):
        having_part = [scene for scene in scenes if getattr(scene, part)]
        if len(having_part) > 1:
            raise InputError(f"two sources give {part}. Leave one out.")
        source_of[part] = having_part[0] if having_part else scenes[0]
    extractors = {part: name for scene in scenes for part, name in scene.extractors.items()}
    return source_of["texts"].with_regions(
        regions=source_of["regions"].regions, grid=source_of["grid"].grid, extractors=extractors
    )


class SceneSet(Mapping[str, Scene]):
    """Each picture's scene, held once however many questions it has, from one source or joined from several.

    Args:
        sources: scenes by id or file name, such as a dictionary or a feature store.
        name: what messages call them.
        allow_missing: whether a picture that is not listed has an empty scene. That suits a file of regions alone,
            which lists only the pictures in which something was found.
    """

    def __init__(self, *sources: Mapping[str, Scene], name: str = "the scenes", allow_missing: bool = False) -> None:
        self.sources = [(source, PictureIndex(source)) for source in sources]
        self.name, self.allow_missing = name, allow_missing
        self._empty = Scene()

    def has(self, image_id: object, file_name: str = "") -> bool:
        """Tell whether a picture is listed.

        Args:
            image_id: its id, file name or path.
            file_name: its file, if that is listed beside the id.

        Returns:
            Whether any source has a scene for it.
        """
        return any(index.find(image_id, file_name) is not None for _, index in self.sources)

    def find(self, image_id: object, file_name: str = "") -> Scene:
        """Look a picture up, as in `scenes.find(*question.picture)`.

        Args:
            image_id: its id, file name or path.
            file_name: its file, if that is listed beside the id.

        Returns:
            Its scene, joined from all the sources that list it.
        """
        names = [(source, index.find(image_id, file_name)) for source, index in self.sources]
        parts = [source[name] for source, name in names if name is not None]
        if not parts and not self.allow_missing:
            raise InputError(f"{self.name}: no scene for picture {file_name or image_id!r}. Add one.")
        with located(f"{self.name}, image {image_id}"):
            return join_scenes(parts) if parts else self._empty

    def check_distinct(self, questions: Iterable[Question]) -> None:
        """Refuse questions about two different pictures that would be given the same scene.

        Args:
            questions: all that one job asks, of whichever split.
        """
        pictures = dict.fromkeys(question.picture for question in questions)
        with located(self.name):
            for _, index in self.sources:
                names = {picture: index.find(*picture) for picture in pictures}
                refuse_shared_names({picture: name for picture, name in names.items() if name is not None})

    def count_missing(self, questions: Sequence[Question]) -> int:
        """Check that each question gets the scene of its own picture.

        Args:
            questions: those of one split.

        Returns:
            How many have no scene. They are refused where that cannot mean "nothing was found".
        """
        self.check_distinct(questions)
        missing = [question for question in questions if not self.has(*question.picture)]
        if missing and (not self.allow_missing or len(missing) > max(len(questions) / 2, _FEW_QUESTIONS)):
            first = missing[0]
            raise InputError(
                f"{self.name}: no scene for picture {first.image_id!r} of question {first.id} ({len(missing)} of "
                f"{len(questions)} questions lack one). Read it with `viconsformer extract` or --images; or add its "
                'line to a scenes file, with "texts": [] if nothing was found.'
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
