"""Choosing among the pages of a document."""

from .scene import Scene
from .text import syllables


def index_of_page_with(answer: str, scene: Scene) -> int:
    """Return the index in `scene.pages` of the first of the pages that hold the most of `answer`."""
    if not scene.later_pages:
        return 0
    wanted = syllables(answer)

    def match(page: Scene) -> tuple[bool, int]:
        held = syllables(" ".join(word.text for word in page.words))
        holds_whole_answer = f" {' '.join(wanted)} " in f" {' '.join(held)} "
        return holds_whole_answer, len(set(wanted).intersection(held))

    matches = [match(page) for page in scene.pages]
    return matches.index(max(matches))


def page_with(answer: str, scene: Scene) -> Scene:
    """Return the page to train on: the first of those that hold the most of `answer`. A photo is its own page."""
    return scene.pages[index_of_page_with(answer, scene)]
