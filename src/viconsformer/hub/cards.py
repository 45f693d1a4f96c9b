"""Model cards. One that we generated ends in a hash of itself, which tells whether anyone has edited it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

import yaml
from huggingface_hub import EvalResult, ModelCard, ModelCardData
from huggingface_hub.repocard import REGEX_YAML_BLOCK, RepoCard

from ..core.needs import SceneNeeds
from ..utils.escaping import markdown_text, terminal_text
from .card_template import TEMPLATE
from .names import dataset_id, is_on_hub, public_extractor, public_name

CARD_NAME = "README.md"
INSTALL = "run `pip install .` in a clone of the viconsformer repository"
_TASK = "visual-question-answering"
_FOLDER_PLACEHOLDER = "path/to/this/folder"
_SIGNED = re.compile(r"(.*)<!-- Generated, and left alone once edited\. (\w+) -->\s*", re.DOTALL)
_TITLE = re.compile(r"^# (\S+): ", re.MULTILINE)
# The metadata that describes one run's model. Any other field, such as the licence, is the repository owner's.
_RUN_FIELDS = ("base_model", "datasets", "model-index")


def _cell(value: object) -> str:
    return markdown_text(terminal_text(str(value)))


@dataclass
class Card:
    """What a model card says.

    Args:
        architecture: the model's `model_type`.
        needs: what it reads of a scene, and from which extractors.
        reads_pictures: false if its features come from extractors that the package lacks.
        is_variant: whether its class is a researcher's own.
        base_model: the checkpoint or backbone that training started from.
        data: the training data's Hub id or path.
        token_vectors: the encoder or file that gives the vectors of a question's tokens.
        word_vectors: the vectors that its word embeddings started from.
        settings: of the model and of its training.
        scores: the report of each split.
    """

    architecture: str
    needs: SceneNeeds
    reads_pictures: bool = True
    is_variant: bool = False
    base_model: str | None = None
    data: str | None = None
    token_vectors: str | None = None
    word_vectors: str | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    scores: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def _metrics(self, split: str) -> dict[str, float]:
        report = self.scores[split]
        metrics = report["published"] | report.get("open_ended", {})
        return {name: round(value, 2) for name, value in metrics.items()}

    def _metadata(self) -> ModelCardData:
        data = self.data or "synthetic-scenes"
        results = [
            EvalResult(
                task_type=_TASK,
                dataset_type=dataset_id(data),
                dataset_name=" ".join(terminal_text(public_name(data)).split()),
                dataset_split=split,
                metric_type=name,
                metric_value=value,
            )
            for split in self.scores
            for name, value in self._metrics(split).items()
        ]
        return ModelCardData(
            language=["vi"],
            pipeline_tag=_TASK,
            library_name="viconsformer",
            tags=["viconsformer", self.architecture],
            base_model=self.base_model if is_on_hub(self.base_model) else None,
            datasets=[data] if is_on_hub(data) else None,
            model_name=self.architecture if results else None,
            eval_results=results or None,
        )

    def _facts(self) -> dict[str, Any]:
        sources = {
            "Started from": self.base_model,
            "Data": self.data,
            "Token vectors": self.token_vectors,
            "Word vectors": self.word_vectors,
        }
        facts: dict[str, Any] = {name: public_name(source) for name, source in sources.items() if source}
        for part in self.needs.parts:
            facts[f"Extractor of {part}"] = public_extractor(self.needs.extractors.get(part, "")) or "not named"
        return facts | dict(self.settings)

    def text(self) -> str:
        """Fill in the template.

        Returns:
            The card as Markdown, with its metadata and its hash.
        """
        scores = []
        for split, report in self.scores.items():
            metrics = ", ".join(f"{name} {value}" for name, value in self._metrics(split).items())
            scores.append((split, report["questions"], _cell(metrics)))
        card = ModelCard.from_template(
            self._metadata(),
            template_str=TEMPLATE,
            architecture=_cell(self.architecture),
            install=INSTALL,
            folder=_FOLDER_PLACEHOLDER,
            reads_text=self.needs.text,
            reads_pictures=self.reads_pictures,
            is_variant=self.is_variant,
            facts=[(_cell(name), _cell(value)) for name, value in self._facts().items()],
            scores=scores,
        )
        return _sign(f"{card}\n\n")


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def _sign(text: str) -> str:
    return f"{text}<!-- Generated, and left alone once edited. {_hash(text)} -->\n"


def _decode(card: bytes) -> str:
    return card.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")


def _generated_text(card: str) -> str | None:
    """The card without its hash, or `None` if somebody wrote or edited it."""
    match = _SIGNED.fullmatch(card)
    return match[1] if match and _hash(match[1]) == match[2] else None


def _metadata_of(card: str) -> dict[str, Any]:
    return RepoCard(card).data.to_dict() if REGEX_YAML_BLOCK.search(card) else {}


def _owners_metadata(card: str) -> dict[str, Any] | None:
    """The metadata to carry over from a card that may be replaced; `None` for a card that has to stay."""
    is_generated = _generated_text(card) is not None
    if not is_generated and REGEX_YAML_BLOCK.sub("", card).strip():
        return None
    try:
        metadata = _metadata_of(card)
    except (ValueError, TypeError, yaml.YAMLError):
        return None
    if not is_generated:
        return metadata
    title = _TITLE.search(card)
    architecture = title[1].replace("\\", "") if title else None
    metadata["tags"] = [tag for tag in metadata.get("tags", []) if tag != architecture]
    return {name: value for name, value in metadata.items() if name not in _RUN_FIELDS}


def _with_metadata(card: str, metadata: dict[str, Any]) -> str:
    parsed = RepoCard(card)
    for name, value in metadata.items():
        own = parsed.data.get(name)
        if own is None:
            parsed.data[name] = value
        elif name in ("language", "tags") and isinstance(value, list):
            parsed.data[name] = own + [item for item in value if item not in own]
    return str(parsed)


def replace_card(old: bytes, new: str) -> str | None:
    """Put a generated card in the place of another, if that loses nobody's words.

    The old card gives way if we generated it, or if it has only metadata, as when the Hub's web form has written a
    licence. Its licence and the like are carried over.

    Args:
        old: the card that is there; empty if there is none.
        new: from `Card.text`.

    Returns:
        The card to write, or `None` if the old one has to stay.
    """
    metadata = _owners_metadata(_decode(old))
    if metadata is None:
        return None
    return _sign(_with_metadata(str(_generated_text(new)), metadata))


def card_for_repository(local: bytes, remote: bytes, repository: str) -> bytes | None:
    """Make the card to upload, whose snippet loads from the Hub.

    Args:
        local: the card on disk. One that somebody wrote or edited goes up as it is, with the repository's licence.
        remote: the repository's card; empty if it has none.
        repository: its id.

    Returns:
        The card, or `None` if the repository's own has to stay.
    """
    generated = _generated_text(_decode(local))
    if generated is not None:
        card = replace_card(remote, _sign(generated.replace(_FOLDER_PLACEHOLDER, repository)))
        return None if card is None else card.encode()
    edited = local.replace(_FOLDER_PLACEHOLDER.encode(), repository.encode())
    licence = {name: value for name, value in _metadata_of(_decode(remote)).items() if name.startswith("license")}
    if not licence or "license" in _metadata_of(_decode(edited)):
        return edited
    return _with_metadata(_decode(edited), licence).encode()
