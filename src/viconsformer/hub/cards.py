"""Model cards. One that we wrote ends in a hash of itself, which tells whether anyone has edited it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path, PureWindowsPath
from typing import Any

import yaml

from ..core.needs import SceneNeeds
from ..utils.escaping import markdown_text

CARD_NAME = "README.md"
INSTALL = "run `pip install .` in a clone of the viconsformer repository"
_HERE = "path/to/this/folder"
_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_SIGNED = re.compile(r"(.*)<!-- Generated, and left alone once edited\. (\w+) -->\s*", re.DOTALL)
_PAPERS = {
    True: "ViConsFormer: Constituting Meaningful Phrases of Scene Texts using Transformer-based Method in Vietnamese "
    "Text-based Visual Question Answering",
    False: "PAT: Parallel Attention Transformer for Visual Question Answering in Vietnamese",
}


def is_on_hub(source: str | None) -> bool:
    return bool(source and _HUB_ID.fullmatch(source) and not Path(source.partition("/")[0]).exists())


def is_local(extractor: str) -> bool:
    return Path(extractor).exists() or (bool(re.search(r"[/\\]", extractor)) and not is_on_hub(extractor))


def public_name(source: str) -> str:
    """A Hub id as it is. Of a local path, only the last part."""
    return source if is_on_hub(source) else PureWindowsPath(Path(source).resolve()).name


@dataclass
class Card:
    architecture: str
    needs: SceneNeeds
    reads_pictures: bool = True  # otherwise its features come from extractors that the package lacks
    is_variant: bool = False  # its class is a researcher's own
    base_model: str | None = None
    data: str | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    scores: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)  # by split

    def _metrics(self, split: str) -> dict[str, float]:
        report = self.scores[split]
        return {name: round(value, 2) for name, value in (report["published"] | report.get("open_ended", {})).items()}

    def _metadata(self) -> str:
        data = public_name(self.data or "made-up-scenes")
        results: Any = [
            {
                "task": {"type": "visual-question-answering"},
                "dataset": {"type": data, "name": data, "split": split},
                "metrics": [{"type": name, "value": value} for name, value in self._metrics(split).items()],
            }
            for split in self.scores
        ]
        fields: dict[str, Any] = {
            "language": ["vi"],
            "pipeline_tag": "visual-question-answering",
            "library_name": "viconsformer",
            "tags": list(dict.fromkeys(["viconsformer", self.architecture])),
            "base_model": is_on_hub(self.base_model) and self.base_model,
            "datasets": is_on_hub(self.data) and [self.data],
            "model-index": results and [{"name": self.architecture, "results": results}],
        }
        return yaml.safe_dump({name: value for name, value in fields.items() if value}, sort_keys=False)

    def _snippet(self) -> list[str]:
        names, picture = "pipeline", '"photo.jpg"'
        if not self.reads_pictures:
            names, picture = "load_scenes, pipeline", 'load_scenes("scenes.jsonl")["photo"]'
        question = "Cửa hàng này tên gì?" if self.needs.text else "Có gì trong ảnh?"
        variant = ["# First give this model's own class to viconsformer.models.register."] if self.is_variant else []
        lines = [*variant, f'pipe = pipeline("{_HERE}")', f'print(pipe({picture}, "{question}"))']
        return ["```python", f"from viconsformer import {names}", "", *lines, "```"]

    def _facts(self) -> dict[str, Any]:
        extractors = {
            f"Extractor of {part}": "not named" if is_local(name := self.needs.extractors.get(part, "")) else name
            for part in self.needs.parts
        }
        sources = {"Started from": self.base_model, "Data": self.data}
        return {name: public_name(each) for name, each in sources.items() if each} | extractors | dict(self.settings)

    def text(self) -> str:
        scores = [
            f"| {split} | {report['questions']} | "
            + ", ".join(f"{markdown_text(name)} {value}" for name, value in self._metrics(split).items())
            + " |"
            for split, report in self.scores.items()
        ]
        limits = (
            "It reads the text that an OCR finds, so a misread mark gives a wrong answer."
            if self.needs.text
            else "It can only give an answer that it was trained on, and its labels list all of those."
        )
        lines = [
            *("---", self._metadata() + "---", ""),
            f"# {markdown_text(self.architecture)}: Vietnamese questions about pictures",
            *("", f"This model needs the `viconsformer` package: {INSTALL}.", "", *self._snippet(), ""),
            *("## Training", "", "| | |", "| --- | --- |"),
            *(f"| {markdown_text(name)} | {markdown_text(value)} |" for name, value in self._facts().items()),
            *(
                ["", "## Scores", "", "| Split | Questions | In percent |", "| --- | --- | --- |", *scores]
                if scores
                else []
            ),
            *("", "## Limits", "", f"{limits} Pictures and questions unlike those of its data will score lower."),
            *("Dev scores flatter it where dev chose the checkpoint.", "", "## Citation", ""),
            *("The model is from, or is compared against in:", "", f"> {_PAPERS[self.needs.text]}", "", ""),
        ]
        return _signed("\n".join(lines))


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def _signed(text: str) -> str:
    return f"{text}<!-- Generated, and left alone once edited. {_digest(text)} -->\n"


def _generated_text(card: bytes) -> str | None:
    found = _SIGNED.fullmatch(card.decode(errors="replace").replace("\r\n", "\n"))
    return found[1] if found and _digest(found[1]) == found[2] else None


def is_edited(card: bytes) -> bool:
    return _generated_text(card) is None


def for_repository(card: bytes, repository: str) -> bytes:
    """Make the snippet load from the Hub."""
    text = _generated_text(card)
    if text is None:
        return card.replace(_HERE.encode(), repository.encode())
    return _signed(text.replace(_HERE, repository)).encode()
