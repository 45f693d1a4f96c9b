"""What every model and config shares."""

from dataclasses import asdict
from typing import Any, ClassVar, Self

from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from transformers import PreTrainedConfig, PreTrainedModel

from ..core.answer import Prediction
from ..core.calibration import UNCALIBRATED
from ..core.errors import InputError
from ..core.needs import SceneNeeds
from ..core.versions import CHECKPOINT_FORMAT, check_format
from ..layers.int8 import Int8Linear
from ..processing.base import IGNORED, VQAProcessor


class VQAConfig(PreTrainedConfig):
    """
    Args:
        region_feature_size: the width of a region's features; 0 to read none.
        use_region_labels: read the objects' labels.
        use_region_boxes: read the objects' boxes.
        use_grid: read a scene's grid in place of its regions.
        calibration: what turns the model's probability into an answer's score. `train` fits it on dev.
        min_score: an answer with a lower score is declined, and left empty.
    """

    # What `train` takes from the data, unless the recipe states it.
    fitted_fields: ClassVar[tuple[str, ...]] = ("region_feature_size", "scene_feature_size")

    format_version: int = CHECKPOINT_FORMAT
    region_feature_size: int = 0
    use_region_labels: bool = False
    use_region_boxes: bool = False
    use_grid: bool = False
    calibration: list[float] | tuple[float, float] = UNCALIBRATED
    min_score: float = 0.0

    def __post_init__(self, **kwargs: Any) -> None:
        check_format("checkpoint", self.format_version, CHECKPOINT_FORMAT)
        heads = getattr(self, "num_attention_heads", 0)
        if heads and self.hidden_size % heads:
            raise InputError(f"hidden_size is {self.hidden_size}. Give a multiple of {heads} heads.")
        super().__post_init__(**kwargs)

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
                module.fast = fast  # type: ignore[assignment]
        return self

    def save_pretrained(self, *args: Any, **kwargs: Any) -> None:
        if any(isinstance(module, Int8Linear) for module in self.modules()):
            raise InputError("an int8 model has lost its exact weights. Save the model that it was made from.")
        super().save_pretrained(*args, **kwargs)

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
