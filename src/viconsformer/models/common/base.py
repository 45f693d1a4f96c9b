"""What every model and config shares."""

import filecmp
import shutil
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any, ClassVar, Self

from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from transformers import PreTrainedConfig, PreTrainedModel
from transformers.utils import SAFE_WEIGHTS_NAME

from ...core.answer import Prediction
from ...core.errors import InputError
from ...core.needs import SceneNeeds
from ...extractors.engines import can_run
from ...hub.cards import CARD_NAME, Card
from ...hub.pushing import push_saved, save_and_push
from ...hub.stub import AUTO_MAP, write_stub
from ...layers.int8 import Int8Linear
from ...processing.base import IGNORED, VQAProcessor
from ...utils.files import write_text
from ...utils.versions import CHECKPOINT_FORMAT, check_format

_PROBES = 8


class VQAConfig(PreTrainedConfig):
    """
    Args:
        region_feature_size: the width of a region's features; 0 to read none.
        use_region_labels: read the objects' labels.
        use_region_boxes: read the objects' boxes.
        use_grid: read a scene's grid in place of its regions.
        calibration: what turns the model's probability into an answer's score. `train` fits it on dev.
        min_score: an answer with a lower score is declined, and left empty.
        starting_weights: sums of a few new layers before training, to tell a model that has had none.
    """

    # What `train` takes from the data, unless the recipe states it.
    fitted_fields: ClassVar[tuple[str, ...]] = ("region_feature_size", "scene_feature_size")

    format_version: int = CHECKPOINT_FORMAT
    region_feature_size: int = 0
    use_region_labels: bool = False
    use_region_boxes: bool = False
    use_grid: bool = False
    use_patches: bool = False
    patch_feature_size: int = 0
    calibration: list[float] | tuple[float, float] = (1.0, 0.0)
    min_score: float = 0.0
    starting_weights: dict[str, float] | None = None

    def __post_init__(self, **kwargs: Any) -> None:
        check_format("checkpoint", self.format_version, CHECKPOINT_FORMAT)
        heads = getattr(self, "num_attention_heads", 0)
        if heads and self.hidden_size % heads:
            raise InputError(f"hidden_size is {self.hidden_size}. Give a multiple of {heads} heads.")
        super().__post_init__(**kwargs)

    def save_pretrained(self, save_directory: str | Path, **options: Any) -> None:
        self.auto_map = AUTO_MAP
        write_stub(Path(save_directory))
        super().save_pretrained(save_directory, **options)

    def scene_needs(self) -> dict[str, Any]:
        """The `needs` of this model's processor."""
        needs = asdict(SceneNeeds(text=hasattr(self, "scene_feature_size")))
        return {name: getattr(self, name, default) for name, default in needs.items()}


class VQAModel(PreTrainedModel):
    processor_class: ClassVar[type[VQAProcessor]]
    accepts_loss_kwargs = True
    fast: bool | None = None

    @property
    def is_fast(self) -> bool:
        return self.device.type == "cpu" if self.fast is None else self.fast

    def set_fast(self, fast: bool | None) -> Self:
        """Turn the exact fast paths on or off. With `None` they are on for a CPU, the one device they were run on."""
        for module in self.modules():
            if hasattr(type(module), "fast"):
                module.fast = fast
        return self

    def _probe(self, names: Iterable[str]) -> dict[str, float]:
        weights = dict(self.named_parameters())
        return {name: weights[name].detach().flatten()[:64].double().sum().item() for name in names if name in weights}

    def mark_untrained(self, names: Iterable[str] | None = None) -> Self:
        """Remember how some of these weights start, or some of all, so that `check_trained` can tell."""
        names = sorted(dict(self.named_parameters()) if names is None else names)
        self.config.starting_weights = self._probe(names[:: len(names) // _PROBES + 1]) or None
        return self

    def check_trained(self) -> None:
        start = self.config.starting_weights
        if start and not hasattr(self, "peft_config") and self._probe(start) == start:
            raise InputError(
                f"{self.name_or_path or 'the model'}: {min(start)} and other new layers were never trained, so its "
                "answers would be noise. Train it first, or load a trained checkpoint."
            )

    @classmethod
    def from_pretrained(cls, *args: Any, output_loading_info: bool = False, **kwargs: Any) -> Any:
        model, report = super().from_pretrained(*args, output_loading_info=True, **kwargs)
        if report["missing_keys"]:
            model.mark_untrained(report["missing_keys"])
        return (model, report) if output_loading_info else model

    def save_pretrained(self, save_directory: str | Path, **options: Any) -> None:
        if any(isinstance(module, Int8Linear) for module in self.modules()):
            raise InputError("an int8 model has lost its exact weights. Save the model that it was made from.")
        save_and_push(super().save_pretrained, save_directory, options)

    @classmethod
    def is_variant(cls) -> bool:
        """Whether this class is a researcher's own."""
        return not cls.__module__.startswith("viconsformer.")

    def card(self, processor: VQAProcessor | None = None) -> Card:
        needs = processor.scene_needs if processor else SceneNeeds(**self.config.scene_needs())
        own = all(not size or can_run(part, needs.extractors.get(part, "")) for part, size in needs.parts.items())
        return Card(self.config.model_type, needs, own, self.is_variant())

    def push_to_hub(self, repo_id: str, processor: VQAProcessor | None = None, **options: Any) -> Any:
        """Upload this model, and `processor` in the same commit. A new repository is private unless `private=False`."""
        saving = {name: options.pop(name) for name in ("max_shard_size",) if name in options}

        def save(folder: Path) -> None:
            self.save_pretrained(folder, **saving)
            if processor is not None:
                processor.save_pretrained(folder)
            # The card of the run that it came from holds only while the weights are that run's.
            source = Path(self.name_or_path)
            if (source / CARD_NAME).is_file() and filecmp.cmpfiles(source, folder, [SAFE_WEIGHTS_NAME], False)[0]:
                shutil.copy(source / CARD_NAME, folder)
            else:
                write_text(folder / CARD_NAME, self.card(processor).text())

        return push_saved(save, repo_id, **options)

    def _init_weights(self, module: nn.Module) -> None:
        # transformers guards torch's initialisers here, so that they leave loaded weights alone.
        if hasattr(module, "reset_parameters"):
            module.reset_parameters()  # type: ignore[operator]

    def predict(self, **inputs: Any) -> list[Prediction]:
        """Answer a batch that the processor made."""
        raise NotImplementedError


def summed_cross_entropy(logits: Tensor, labels: Tensor, smoothing: float = 0.0) -> Tensor:
    flat = logits.flatten(0, -2).float()
    return cross_entropy(flat, labels.flatten(), ignore_index=IGNORED, reduction="sum", label_smoothing=smoothing)


def per_label(loss: Tensor, labels: Tensor, num_items_in_batch: Tensor | int | None) -> Tensor:
    """Divide by the labels of the whole update, so that accumulation and more devices do not change it."""
    count = (labels != IGNORED).sum() if num_items_in_batch is None else num_items_in_batch
    return loss / loss.new_ones(()).mul(count).clamp(min=1)
