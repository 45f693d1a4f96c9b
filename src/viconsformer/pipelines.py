"""A picture and a question in, an answer out. Importing this registers the pipeline with transformers."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any

from transformers import AutoModelForVisualQuestionAnswering, Pipeline
from transformers.pipelines import PIPELINE_REGISTRY

from .core.answer import Answer
from .core.errors import InputError
from .core.question import question_words
from .core.scene import Scene
from .inference.answering import BATCH_SIZE, answer
from .inference.checkpoints import load_checkpoint, place_for_answering
from .processing.base import is_one_picture
from .utils.starters import DEFAULT_MODEL

if TYPE_CHECKING:
    from .explaining.drawing import Explanation

TASK = "vietnamese-vqa"

Pairs = list[tuple[Any, str]]


def _pairs(image: Any, question: Any) -> Iterator[tuple[Any, str]]:
    one_image = isinstance(image, Scene | Mapping) or is_one_picture(image)
    images = [image] if one_image else image
    if question is None:
        for row in images:
            if not isinstance(row, Mapping) or not {"image", "question"} <= row.keys():
                raise InputError(
                    'no question. Call it as pipe(image, question), or with {"image": ..., "question": ...}.'
                )
            yield row["image"], row["question"]
    elif isinstance(question, str):
        yield from zip(images, repeat(question))
    elif one_image:
        yield from zip(repeat(image), question)
    else:
        images, questions = list(images), list(question)
        if len(images) != len(questions):
            raise InputError(f"{len(images)} images but {len(questions)} questions. Give one image, or one for each.")
        yield from zip(images, questions, strict=True)


class VQAPipeline(Pipeline):
    """Answers with `{"question", "answer", "score", "boxes"}`. The answer is empty where the model finds none."""

    _load_processor = True
    _load_tokenizer = _load_image_processor = _load_feature_extractor = False

    def __call__(self, image: Any, question: str | Iterable[str] | None = None, **options: Any) -> Any:
        """Give one result for one image and one question, and otherwise a list.

        Args:
            image: a path, bytes, a PIL image, an array or a `Scene`, or a list of those. Without `question`, one
                `{"image", "question"}` or any iterable of them, such as a `datasets.Dataset`.
            question: one or several.
            options: `min_score`, `batch_size`, and the options of `generate`.
        """
        options = self._forward_params | options
        size = options["batch_size"] = options.get("batch_size") or self._batch_size or BATCH_SIZE
        pairs, results = _pairs(image, question), []
        while batch := list(islice(pairs, size)):
            results += self.run_single(batch, {}, options, {})
        single = isinstance(image, Scene | Mapping) or is_one_picture(image)
        return results[0] if single and (question is None or isinstance(question, str)) else results

    def explain(self, image: Any, question: str, **options: Any) -> "Explanation":
        """Answer one question, and give a picture of how: `.save(path)` it, or let a notebook show it."""
        from .explaining.drawing import Explanation
        from .explaining.findings import examine
        from .extractors.pictures import open_picture

        photo = open_picture(image)
        (scene,) = self.preprocess([(photo, question)])["scenes"]
        return Explanation(
            photo, examine(self.model, self.processor, question, scene, **self._forward_params | options)
        )

    def push_to_hub(self, repo_id: str, **options: Any) -> Any:
        """Upload the model and its processor. A new repository is private unless `private=False`."""
        return self.model.push_to_hub(repo_id, processor=self.processor, **options)

    def _sanitize_parameters(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any], dict[str, Any]]:
        options.pop("dtype", None)  # `transformers.pipeline` has applied it to the model
        return {}, options, {}

    def preprocess(self, pairs: Pairs) -> dict[str, Any]:
        images, questions = zip(*pairs, strict=True)
        for question in questions:
            question_words(question)  # a bad question is refused before the slow part
        pictures = [image for image in images if not isinstance(image, Scene | Mapping)]
        read = iter(self.processor.read(pictures, str(self.device)) if pictures else ())
        return {
            "text": questions,
            "scenes": [image if isinstance(image, Scene | Mapping) else next(read) for image in images],
        }

    def _forward(self, inputs: dict[str, Any], **options: Any) -> dict[str, Any]:
        return {"questions": inputs["text"], "answers": answer(self.model, self.processor, **inputs, **options)}

    def postprocess(self, outputs: dict[str, list[Any]]) -> list[dict[str, Any]]:
        answers: list[Answer] = outputs["answers"]
        return [
            {"question": question} | each.to_dict()
            for question, each in zip(outputs["questions"], answers, strict=True)
        ]

    def save_pretrained(self, save_directory: str | Path, **options: Any) -> None:
        """The stock method drops the processor, and copies this file in as remote code."""
        self.model.save_pretrained(save_directory, **options)
        self.processor.save_pretrained(save_directory)


def pipeline(model: str | Path = DEFAULT_MODEL, precision: str | None = None, **options: Any) -> VQAPipeline:
    """Load `starter`, `starter-pat`, a folder or a Hub id. `options` are `device`, or defaults for each call."""
    return pipeline_of(*load_checkpoint(model), precision, **options)


def pipeline_of(loaded: Any, processor: Any, precision: str | None, **options: Any) -> VQAPipeline:
    pipe = VQAPipeline(model=loaded, processor=processor, task=TASK, **options)
    place_for_answering(loaded, pipe.device, precision)
    return pipe


def explain(image: Any, question: str, model: str | Path = DEFAULT_MODEL) -> "Explanation":
    """Load a model and call `VQAPipeline.explain`."""
    return pipeline(model).explain(image, question)


PIPELINE_REGISTRY.register_pipeline(TASK, VQAPipeline, AutoModelForVisualQuestionAnswering, type="multimodal")
