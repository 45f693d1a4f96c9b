"""A picture and a question in, an answer out. Importing this registers the pipeline with transformers."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from transformers import AutoModelForVisualQuestionAnswering, Pipeline
from transformers.pipelines import PIPELINE_REGISTRY

from .core.errors import InputError, located
from .core.question import question_words
from .core.scene import Scene
from .devices import best_device, gpu_fault, usable_device
from .inference.answering import BATCH_SIZE, answer, top_answers
from .inference.checkpoints import load_checkpoint, place_for_answering
from .processing.base import is_one_picture
from .processing.collation import picture_of
from .utils.starters import DEFAULT_MODEL

if TYPE_CHECKING:
    from .explaining.drawing import Explanation
    from .extractors.documents import DocumentReader
    from .extractors.reader import OwnOCR

TASK = "vietnamese-vqa"
_BOX_SCALE = 1000  # of `word_boxes`, as in LayoutLM

Result = dict[str, Any]


class _Request(NamedTuple):
    image: Any
    question: str
    word_boxes: Any = None


def _is_one_image(image: Any) -> bool:
    return isinstance(image, Scene | Mapping) or is_one_picture(image)


def _requests_of_rows(rows: Iterable[Any], word_boxes: Any) -> Iterator[_Request]:
    for row in rows:
        if not isinstance(row, Mapping) or "question" not in row or not row.keys() & {"image", "word_boxes"}:
            raise InputError('no question. Call it as pipe(image, question), or with {"image": ..., "question": ...}.')
        yield _Request(picture_of(row) if "image" in row else None, row["question"], row.get("word_boxes", word_boxes))


def _requests(image: Any, question: Any, word_boxes: Any) -> Iterator[_Request]:
    is_one_image = _is_one_image(image)
    if word_boxes is not None and not is_one_image:
        raise InputError('word_boxes are those of one picture. For several, give rows that each have "word_boxes".')
    images = [image] if is_one_image else image
    if question is None:
        return _requests_of_rows(images, word_boxes)
    if isinstance(question, str):
        return map(_Request, images, repeat(question), repeat(word_boxes))
    if is_one_image:
        return map(_Request, repeat(image), question, repeat(word_boxes))
    images, questions = list(images), list(question)
    if len(images) != len(questions):
        raise InputError(f"{len(images)} images but {len(questions)} questions. Give one image, or one for each.")
    return map(_Request, images, questions)


def _with_words(scene: Scene, word_boxes: Any) -> Scene:
    """`scene`, with the caller's words as its text."""
    with located("word_boxes"):
        try:
            words = [word for word, _ in word_boxes]
            boxes = np.array([box for _, box in word_boxes], dtype=float).reshape(len(words), 4) / _BOX_SCALE
        except (TypeError, ValueError):
            raise InputError("give a list of pairs, such as ('Mai', [x0, y0, x1, y1]).") from None
        if len(boxes) and 0 < boxes.max() <= 1 / _BOX_SCALE:
            raise InputError(f"the boxes run from 0 to 1. Scale them to {_BOX_SCALE}, or give a Scene.")
        if (boxes > 1.01).any():
            raise InputError(f"a box goes past {_BOX_SCALE}. Scale them to that, or give a Scene, which takes pixels.")
        return scene.replace(texts=words, boxes=boxes, scores=None, features=None, line_ids=None)


class VQAPipeline(Pipeline):
    """Answers questions about pictures. Make one with `pipeline`, or with `transformers.pipeline("vietnamese-vqa")`.

    Args:
        model: any of this package's models.
        device: where it runs. If torch cannot use that device, it warns and uses the CPU.
        ocr: a function from a PIL image to a `Scene`, in place of the package's OCR.
        options: its `processor`, and defaults for each call.
    """

    _load_processor = True
    _load_tokenizer = _load_image_processor = _load_feature_extractor = False

    def __init__(self, model: Any, *args: Any, device: Any = None, ocr: "OwnOCR | None" = None, **options: Any) -> None:
        self.defaults: dict[str, Any] = {"batch_size": options.get("batch_size")}
        if device is None and gpu_fault():
            device = best_device()
        super().__init__(model, *args, device=None if device is None else usable_device(device), **options)
        self._own_reader = None if ocr is None else self._reader_with(ocr)

    def _reader_with(self, ocr: "OwnOCR") -> "DocumentReader":
        from .extractors.documents import DocumentReader
        from .extractors.reader import extractors_for

        needs = self.processor.scene_needs
        if not needs.text:
            raise InputError("this model reads objects, and no text. Leave out ocr.")
        return DocumentReader(extractors_for(needs, leave_out={"text"}), str(self.device), ocr=ocr)

    def read(self, pictures: list[Any]) -> list[Scene]:
        """Read pictures as a question about them would, with your own OCR if the pipeline has one.

        Args:
            pictures: paths, bytes, PIL images or RGB arrays.

        Returns:
            A scene for each.
        """
        if self._own_reader is not None:
            return self._own_reader(pictures)
        return self.processor.read(pictures, str(self.device))

    def _sanitize_parameters(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        options.pop("dtype", None)  # `transformers.pipeline` has applied it to the model
        self.defaults |= options
        return {}, {}, {}

    def __call__(
        self,
        image: Any = None,
        question: str | Iterable[str] | None = None,
        word_boxes: Any = None,
        **options: Any,
    ) -> Any:
        """Answer one question or many. Unlike the stock method, this reads a batch's pictures on all cores.

        Args:
            image: a path, bytes, a PIL image, an array or a `Scene`, or a list of those. Every page of a PDF or a TIFF
                is read. Without `question`, one `{"image", "question"}` or any iterable of them, such as a
                `datasets.Dataset`.
            question: one or several.
            word_boxes: pairs of a word and its `[x0, y0, x1, y1]` from 0 to 1000, to read in place of running the OCR.
                `image` may then be `None`. A row may have its own.
            options: `top_k`, `min_score`, `batch_size`, and the options of `generate`.

        Returns:
            For one image and one question, `{"question", "answer", "score", "boxes"}`, with `"page"` if the answer is
            from a document of several. The answer is empty where the model finds none. With `top_k`, a list of up to
            that many distinct answers, by falling score. For several images or questions, a list of either.
        """
        options = self.defaults | options
        options["batch_size"] = options["batch_size"] or BATCH_SIZE
        default_word_boxes = options.pop("word_boxes", None)
        word_boxes = default_word_boxes if word_boxes is None else word_boxes
        requests, results = _requests(image, question, word_boxes), []
        while batch := list(islice(requests, options["batch_size"])):
            results += self.postprocess(self.forward(self.preprocess(batch), **options))
        is_single = _is_one_image(image) and (question is None or isinstance(question, str))
        return results[0] if is_single else results

    def preprocess(self, requests: list[_Request]) -> dict[str, Any]:
        """Read the pictures of a batch of `requests`, and return their questions as `text`, and their `scenes`."""
        for request in requests:
            question_words(request.question)  # a bad question is refused before the slow part
        pictures = [
            image for image, _, word_boxes in requests if word_boxes is None and not isinstance(image, Scene | Mapping)
        ]
        read = iter(self.read(pictures) if pictures else ())
        scenes: list[Any] = []
        for image, _, word_boxes in requests:
            if word_boxes is not None:
                scenes.append(_with_words(self._all_but_text(image), word_boxes))
            else:
                scenes.append(image if isinstance(image, Scene | Mapping) else next(read))
        return {"text": [request.question for request in requests], "scenes": scenes}

    def _all_but_text(self, image: Any) -> Scene:
        """The size and any regions of a picture whose words the caller has."""
        needs = self.processor.scene_needs
        if not needs.text:
            raise InputError("this model reads objects, and no text. Leave out word_boxes.")
        if image is None:
            if needs.parts.keys() != {"text"}:
                raise InputError("this model reads more of a picture than its words. Give the image too.")
            return Scene()
        if isinstance(image, Scene | Mapping):
            raise InputError("a scene has its own words. Give word_boxes with a picture, or with None.")
        (scene,) = self.processor.read([image], str(self.device), leave_out={"text"})
        if scene.later_pages:
            raise InputError(f"word_boxes are those of one page, and this has {len(scene.pages)}. Give that page.")
        return scene

    def _forward(self, inputs: dict[str, Any], **options: Any) -> dict[str, Any]:
        # In sampling, `top_k` is that of `generate`.
        top_k = None if options.get("do_sample") else options.pop("top_k", None)
        found: list[Any]
        if top_k is None:
            found = answer(self.model, self.processor, **inputs, **options)
        else:
            found = top_answers(self.model, self.processor, **inputs, top_k=top_k, **options)
        return {"questions": inputs["text"], "answers": found}

    def postprocess(self, outputs: dict[str, list[Any]]) -> list[Result | list[Result]]:
        """Return each question of `outputs` with its answer as a dictionary, or with each of its `top_k` answers."""
        results: list[Result | list[Result]] = []
        for question, found in zip(outputs["questions"], outputs["answers"], strict=True):
            if isinstance(found, list):
                results.append([{"question": question} | each.to_dict() for each in found])
            else:
                results.append({"question": question} | found.to_dict())
        return results

    def explain(self, image: Any, question: str, **options: Any) -> "Explanation":
        """Answer one question, and show how.

        Args:
            image: a path, bytes, a PIL image or an array.
            question: one question.
            options: `word_boxes`, `min_score`, and the options of `generate`.

        Returns:
            A drawing of the page that the answer is from. Call its `save(path)`, or let a notebook show it.
        """
        from .explaining.drawing import Explanation
        from .explaining.findings import examine
        from .extractors.documents import page_to_show

        options = self.defaults | options
        options.pop("batch_size")
        if not options.get("do_sample"):
            options.pop("top_k", None)
        (scene,) = self.preprocess([_Request(image, question, options.pop("word_boxes", None))])["scenes"]
        findings = examine(self.model, self.processor, question, scene, **options)
        return Explanation(page_to_show(image, findings.page or 1), findings)

    def push_to_hub(self, repo_id: str, **options: Any) -> Any:
        """Upload the model and its processor to `repo_id`. A new repository is private unless `private=False`."""
        return self.model.push_to_hub(repo_id, processor=self.processor, **options)

    def save_pretrained(self, save_directory: str | Path, **options: Any) -> None:
        """Save the model and its processor. The stock method drops the processor, and copies in remote code."""
        self.model.save_pretrained(save_directory, **options)
        self.processor.save_pretrained(save_directory)


def pipeline(model: str | Path = DEFAULT_MODEL, precision: str | None = None, **options: Any) -> VQAPipeline:
    """Load a model to answer questions about pictures.

    Args:
        model: `starter`, `starter-pat`, a folder or a Hub id. It may hold a PEFT adapter in place of a model.
        precision: `float32`, `bf16`, `int8` or `fastest`. By default the weights stay as they were saved.
        options: `device`; `ocr`, a function from a PIL image to a `Scene`; or defaults for each call.

    Returns:
        The pipeline.

    Examples:
        >>> from viconsformer import pipeline
        >>> pipe = pipeline()
        >>> pipe("examples/shop.jpg", "Cửa hàng này tên gì?")["answer"]
        'NGÂN MY'
    """
    return pipeline_of(*load_checkpoint(model), precision, **options)


def pipeline_of(loaded: Any, processor: Any, precision: str | None, **options: Any) -> VQAPipeline:
    """Return what `pipeline` does, for a model that is `loaded` already, and its `processor`."""
    pipe = VQAPipeline(model=loaded, processor=processor, task=TASK, **options)
    place_for_answering(loaded, pipe.device, precision)
    return pipe


def explain(image: Any, question: str, model: str | Path = DEFAULT_MODEL) -> "Explanation":
    """Load a model, answer one question, and show how.

    Args:
        image: a path, bytes, a PIL image or an array.
        question: one question.
        model: `starter`, `starter-pat`, a folder or a Hub id.

    Returns:
        A drawing. Call its `save(path)`, or let a notebook show it.
    """
    return pipeline(model).explain(image, question)


PIPELINE_REGISTRY.register_pipeline(TASK, VQAPipeline, AutoModelForVisualQuestionAnswering, type="multimodal")
