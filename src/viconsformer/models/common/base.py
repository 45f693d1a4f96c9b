"""What every model shares."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, ClassVar, Self

from torch import Tensor, nn
from transformers import PreTrainedModel

from ...core.answer import Prediction
from ...core.errors import InputError
from ...decoding.paths import fast_paths_are_on
from ...devices import memory_of_one_gpu
from ...hub.cards import Card
from ...hub.pushing import save_and_push
from ...layers.unpadding import Tokens
from ...processing.base import VQAProcessor
from .configuration import VQAConfig
from .migrations import RENAMED_WEIGHTS, rename_weights
from .publishing import card_of, push_model

_PROBES = 8  # how many weights `mark_untrained` remembers
_AUTOMATIC_DEVICE_MAPS = ("auto", "balanced", "balanced_low_0", "sequential")


class VQAModel(PreTrainedModel):
    """The base of every model in this package.

    Attributes:
        processor_class: the processor that makes its inputs.
        backbone_families: the `model_type`s of the pretrained models that it can start from.
        unquantized_layers: the names of the linear layers that int8 would spoil.
    """

    processor_class: ClassVar[type[VQAProcessor]]
    backbone_families: ClassVar[tuple[str, ...]] = ()
    unquantized_layers: ClassVar[tuple[str, ...]] = ()
    accepts_loss_kwargs = True
    fast: bool | None = None
    has_int8_weights = False

    def __init__(self, config: VQAConfig) -> None:
        super().__init__(config)
        if config.use_patches and not config.patch_feature_size:
            raise InputError(
                "use_patches needs the patches' width. Set patch_feature_size, or give scenes with a grid."
            )
        self.register_load_state_dict_pre_hook(rename_weights)

    def set_fast(self, fast: bool | None) -> Self:
        """Turn the fast paths, which give the same results as stock transformers, on or off.

        Args:
            fast: with `None`, they are on for a CPU, the one device that they were run on.

        Returns:
            This model.
        """
        for module in self.modules():
            if hasattr(type(module), "fast"):
                module.fast = fast
        return self

    def tokens(self, padded: Tensor, mask: Tensor) -> Tokens:
        """Wrap (batch, length, hidden) vectors and their mask for the layers, without their padding on a fast path."""
        return Tokens.of(padded, mask, skip_padding=fast_paths_are_on(self.fast, mask.device))

    def _probe(self, names: Iterable[str]) -> dict[str, float]:
        weights = dict(self.named_parameters())
        firsts = {name: weights[name].detach().flatten()[:64] for name in names if name in weights}
        firsts = {name: values for name, values in firsts.items() if not values.is_meta}  # not those that are offloaded
        # The sum is taken on the CPU, since Apple's GPUs have no float64.
        return {name: values.cpu().double().sum().item() for name, values in firsts.items()}

    def mark_untrained(self, names: Iterable[str] | None = None) -> Self:
        """Remember how some of the weights of these `names`, or of all, start, so that `check_trained` can tell."""
        names = sorted(dict(self.named_parameters()) if names is None else names)
        self.config.starting_weights = self._probe(names[:: len(names) // _PROBES + 1]) or None
        return self

    def mark_new_layers_untrained(self) -> Self:
        """Call `mark_untrained` on every weight but the pretrained backbone's."""
        return self.mark_untrained(name for name, _ in self.named_parameters() if not name.startswith("backbone."))

    def check_trained(self) -> None:
        """Raise an `InputError` if the model's new layers still have their starting weights."""
        start = self.config.starting_weights
        if start and not hasattr(self, "peft_config") and self._probe(start) == start:
            raise InputError(
                f"{self.name_or_path or 'the model'}: {min(start)} and other new layers were never trained, so its "
                "answers would be noise. Train it first, or load a trained checkpoint."
            )

    @classmethod
    def from_pretrained(cls, *args: Any, output_loading_info: bool = False, **kwargs: Any) -> Self:
        """Load a checkpoint of any format up to this release's, from a folder or a Hub id.

        Args:
            args: the folder or Hub id.
            output_loading_info: return transformers' report on the weights after the model.
            kwargs: those of transformers, such as `dtype`, or fields of the config. An automatic `device_map` uses
                one GPU, and offloads what does not fit there.

        Returns:
            The model, in evaluation mode.
        """
        kwargs["key_mapping"] = RENAMED_WEIGHTS | (kwargs.get("key_mapping") or {})
        if kwargs.get("device_map") in _AUTOMATIC_DEVICE_MAPS:
            kwargs["max_memory"] = memory_of_one_gpu(kwargs.get("max_memory"))
        model, report = super().from_pretrained(*args, output_loading_info=True, **kwargs)
        if report["missing_keys"]:
            model.mark_untrained(report["missing_keys"])
        result: Any = (model, report) if output_loading_info else model
        return result

    def save_pretrained(self, save_directory: str | Path, **options: Any) -> None:
        """Save the model in `save_directory`, in this release's format. `options` are those of transformers."""
        if self.has_int8_weights:
            raise InputError("an int8 model has lost its exact weights. Save the model that it was made from.")
        options.setdefault("save_original_format", False)  # or migrated weights would get their old names back
        save_and_push(super().save_pretrained, save_directory, options)

    @classmethod
    def is_variant(cls) -> bool:
        """Return whether this class is a researcher's own."""
        return not cls.__module__.startswith("viconsformer.")

    def card(self, processor: VQAProcessor | None = None) -> Card:
        """Return the model's card, with the extractors that `processor` names."""
        return card_of(self, processor)

    def push_to_hub(self, repo_id: str, processor: VQAProcessor | None = None, **options: Any) -> Any:
        """Upload this model, with a card.

        Args:
            repo_id: such as `my-name/my-model`.
            processor: to send in the same commit.
            options: `private`, `token`, `commit_message` and the like. A new repository is private by default.

        Returns:
            The Hub's record of the commit.
        """
        return push_model(self, processor, repo_id, **options)

    def _init_weights(self, module: nn.Module) -> None:
        # transformers guards torch's initialisers here, so that they leave loaded weights alone.
        if hasattr(module, "reset_parameters"):
            module.reset_parameters()  # type: ignore[operator]

    def predict(self, **inputs: Any) -> list[Prediction]:
        """Return the best answer to each question of a batch that the processor made."""
        raise NotImplementedError

    def predict_several(self, count: int, **inputs: Any) -> list[list[Prediction]]:
        """Return about `count` of the likeliest answers to each question of a batch that the processor made."""
        raise NotImplementedError
