"""What the server tells the page about an upload: its picture, its text, and the answer to a question."""

from collections.abc import Callable, Container
from pathlib import Path
from typing import Any

from gradio import FileData

from ..core.errors import InputError
from ..core.question import question_words
from ..explaining.embedding import data_url
from ..extractors.documents import page_to_show
from ..extractors.pictures import list_pages
from ..metrics.scores import fair_form
from ..pipelines import Result, VQAPipeline

UNSURE_BELOW = 0.7
_ALTERNATIVES = 3
_LEAST_ALTERNATIVE_SCORE = 0.01
_PREVIEW_SIDE, _PREVIEW_BYTES = 1600, 600_000

Reply = dict[str, Any]


def _fault(kind: str, detail: str = "") -> Reply:
    """`kind` names a message in `wording.yaml`, and `detail` is the error's own English text."""
    return {"fault": kind, "detail": detail}


class Replies:
    """The page's three requests. Each returns its content, or a `fault` that the page explains.

    Args:
        pipe: what answers.
        uploads: the paths of the files that users have uploaded. No other file is ever opened.
    """

    def __init__(self, pipe: VQAPipeline, uploads: Container[str]) -> None:
        self.pipe, self.uploads = pipe, uploads

    def _reply(self, upload: Any, work: Callable[[str], Reply]) -> Reply:
        path = upload["path"]
        if path not in self.uploads or not Path(path).is_file():
            return _fault("expired")
        try:
            return work(path)
        except InputError as error:
            is_about_file = path in str(error)
            return _fault("badFile" if is_about_file else "badModel", str(error).replace(path, Path(path).name))

    def show(self, upload: FileData, page: int) -> dict[str, Any]:
        """Return one `page` of the `upload`, counted from 1, as a JPEG. Browsers cannot show a HEIC or a TIFF."""

        def work(path: str) -> Reply:
            picture = page_to_show(path, page)
            return {
                "url": data_url(picture, _PREVIEW_SIDE, _PREVIEW_BYTES),
                "width": picture.width,
                "height": picture.height,
                "pages": len(list_pages(path)),
            }

        return self._reply(upload, work)

    def read(self, upload: FileData) -> dict[str, Any]:
        """Return the `lines` of each page of the `upload`, or its objects' labels if the model reads no text."""

        def work(path: str) -> Reply:
            (scene,) = self.pipe.read([path])
            if self.pipe.processor.scene_needs.text:
                return {"lines": [[line.text for line in page.lines] for page in scene.pages]}
            return {"lines": [list(page.regions.labels or ()) for page in scene.pages]}

        return self._reply(upload, work)

    def ask(self, upload: FileData, question: str) -> dict[str, Any]:
        """Return the pipeline's result for a `question` about the `upload`, with what the page shows beside it."""
        try:
            question_words(question)
        except InputError as error:
            return _fault("badQuestion", str(error))

        def work(path: str) -> Reply:
            found = self.pipe.explain(path, question).findings
            is_unsure = found.answer.text and found.answer.score < UNSURE_BELOW
            constituents = zip(found.phrases, found.constituent_boxes, strict=True)
            return found.answer.to_dict() | {
                "alternatives": self._alternatives(path, question, found.answer.text) if is_unsure else [],
                "constituents": [{"text": text, "boxes": boxes} for text, boxes in constituents],
                "regions": [{"box": box, "weight": weight} for _, box, weight in found.regions if box],
            }

        return self._reply(upload, work)

    def _alternatives(self, path: str, question: str, answer: str) -> list[Result]:
        results = self.pipe(path, question, top_k=_ALTERNATIVES + 1, min_score=_LEAST_ALTERNATIVE_SCORE)
        others, seen = [], {"", fair_form(answer)}
        for result in results:
            if (form := fair_form(result["answer"])) not in seen:
                seen.add(form)
                others.append(result)
        return others[:_ALTERNATIVES]
