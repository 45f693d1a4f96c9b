"""Regions from DETR, and grids of patches from any vision encoder on the Hub. Neither needs torchvision."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import batched, product
from math import isqrt
from typing import Any

import torch
from PIL import Image
from torch import nn
from transformers import AutoModel, DetrConfig, DetrForObjectDetection, ResNetConfig

# Under its top-level name, older releases refuse this class without torchvision.
from transformers.models.auto.image_processing_auto import AutoImageProcessor
from transformers.utils import logging

from ..core.errors import InputError
from ..core.scene import Regions
from ..devices import free_memory

_LEAST_SCORE = 0.7
_MOST_IN_A_BATCH, _BYTES_OF_A_PICTURE = 16, 300_000_000  # about three times what DETR takes
_BATCH_NORM_EPSILON = 1e-5
_DETR_SIZE = {"shortest_edge": 480, "longest_edge": 800}
_RESNET_DEPTHS = {"resnet50": [3, 4, 6, 3], "resnet101": [3, 4, 23, 3]}
_STEM = r"backbone\.(?:conv_encoder\.)?model\."
# DETR's checkpoints name their ResNet's weights as timm does, and timm needs torchvision.
_TIMM_TO_RESNET = {
    rf"{_STEM}{timm}\.": f"backbone.model.{ours}."
    for timm, ours in [
        ("conv1", "embedder.embedder.convolution"),
        ("bn1", "embedder.embedder.normalization"),
        *(
            (rf"layer{stage + 1}\.(\d+)\.{old}", rf"encoder.stages.{stage}.layers.\1.{new}")
            for stage in range(4)
            for old, new in [
                *((f"conv{index + 1}", f"layer.{index}.convolution") for index in range(3)),
                *((f"bn{index + 1}", f"layer.{index}.normalization") for index in range(3)),
                (r"downsample\.0", "shortcut.convolution"),
                (r"downsample\.1", "shortcut.normalization"),
            ]
        ),
    ]
}


@contextmanager
def _loading(name: str) -> Iterator[None]:
    """Keep quiet about the heads that we leave out; `_whole` checks that nothing we use is missing."""
    verbosity = logging.get_verbosity()
    logging.set_verbosity_error()
    try:
        yield
    except (OSError, ValueError, ImportError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise InputError(
            f"{name}: this extractor cannot be loaded. Check its name and the network. ({reason})"
        ) from error
    finally:
        logging.set_verbosity(verbosity)


def _whole(model_class: Any, name: str, **options: Any) -> Any:
    model, report = model_class.from_pretrained(
        name, output_loading_info=True, dtype=torch.float32, trust_remote_code=False, **options
    )
    if missing := [key for key in report["missing_keys"] if "pooler" not in key]:
        raise ValueError(f"it has no weights for {min(missing)}")
    return model


def _streamline(resnet: nn.Module) -> None:
    """Fold each frozen batch norm into its convolution, and work in place. The results stay the same, to rounding."""
    layers: list[Any] = list(resnet.modules())
    for layer in layers:
        if isinstance(layer, nn.ReLU):
            layer.inplace = True
        elif hasattr(layer, "convolution") and hasattr(getattr(layer, "normalization", None), "running_var"):
            convolution, norm = layer.convolution, layer.normalization
            convolution.weight, convolution.bias = nn.utils.fuse_conv_bn_weights(
                convolution.weight,
                convolution.bias,
                norm.running_mean,
                norm.running_var,
                _BATCH_NORM_EPSILON,
                norm.weight,
                norm.bias,
            )
            layer.normalization = nn.Identity()
    resnet.to(memory_format=torch.channels_last)


def _batch_size(device: str) -> int:
    if device == "cpu":
        return 1  # a CPU gains nothing by more
    return max(1, min(_MOST_IN_A_BATCH, free_memory(torch.device(device)) // _BYTES_OF_A_PICTURE))


class _Batched:
    """Only pictures of one shape share a batch, since padding would change their results."""

    def __init__(self, model: Any, images: Any, device: str) -> None:
        self.model, self.images, self.device = model.to(device), images, device
        self.batch_size = _batch_size(device)

    def prepare(self, picture: Image.Image) -> torch.Tensor:
        return self.images(picture, input_data_format="channels_last", return_tensors="pt")["pixel_values"][0]

    @torch.inference_mode()
    def __call__(self, prepared: Sequence[torch.Tensor]) -> list[Regions]:
        found: dict[int, Regions] = {}
        for shape in {pixels.shape for pixels in prepared}:
            alike = [index for index, pixels in enumerate(prepared) if pixels.shape == shape]
            for indices in batched(alike, self.batch_size):
                output = self.model(pixel_values=torch.stack([prepared[index] for index in indices]).to(self.device))
                found |= {index: self.regions(output, row) for row, index in enumerate(indices)}
        return [found[index] for index in range(len(prepared))]

    def regions(self, output: Any, row: int) -> Regions:
        raise NotImplementedError


class RegionDetector(_Batched):
    """COCO labels, boxes, and the decoder's state as each object's features.

    Args:
        name: a DETR model's Hub id or folder.
        device: where it runs.
    """

    def __init__(self, name: str, device: str = "cpu") -> None:
        with _loading(name):
            fields = DetrConfig.get_config_dict(name)[0]
            if fields.get("model_type") != "detr" or fields.get("dilation"):
                raise ValueError("it is not a DETR model without dilation")
            options = {}
            if not fields.get("backbone_config") and (depths := _RESNET_DEPTHS.get(fields.pop("backbone", "resnet50"))):
                fields["backbone_config"] = ResNetConfig(depths=depths, out_features=["stage4"])
                options["key_mapping"] = _TIMM_TO_RESNET
            model = _whole(DetrForObjectDetection, name, config=DetrConfig.from_dict(fields), **options)
            _streamline(model.model.backbone)
            super().__init__(
                model,
                AutoImageProcessor.from_pretrained(name, backend="pil", trust_remote_code=False, size=_DETR_SIZE),
                device,
            )

    def prepare(self, picture: Image.Image) -> torch.Tensor:
        """Return the (3, height, width) pixels that the detector takes of `picture`."""
        # A very long picture would shrink to nothing across.
        least = max(picture.size) // 20 + 1
        return super().prepare(picture.resize([max(side, least) for side in picture.size]))

    def regions(self, output: Any, row: int) -> Regions:
        """Return the objects of one `row` of the detector's `output`, the most confident first."""
        scores, classes = output.logits[row].softmax(dim=-1)[:, :-1].max(dim=-1)  # the last class is "no object"
        kept = scores.argsort(descending=True)[: int((scores >= _LEAST_SCORE).sum())]
        centres, sizes = output.pred_boxes[row, kept].chunk(2, dim=-1)
        return Regions(
            [self.model.config.id2label[index] for index in classes[kept].tolist()],
            torch.cat([centres - sizes / 2, centres + sizes / 2], dim=-1).cpu().numpy(),
            output.last_hidden_state[row, kept].cpu().numpy(),
            scores[kept].cpu().numpy(),
        )


class GridEncoder(_Batched):
    """One vector for each patch, row by row. The whole picture is squeezed in, so the cells tile it.

    Args:
        name: a vision encoder's Hub id or folder.
        device: where it runs.
    """

    def __init__(self, name: str, device: str = "cpu") -> None:
        with _loading(name):
            model = _whole(AutoModel, name)
            images = AutoImageProcessor.from_pretrained(name, backend="pil", trust_remote_code=False)
            size = getattr(images, "crop_size", None) or images.size
            self.side = size.get("height") or size.get("shortest_edge")
            if not self.side:
                raise ValueError("it takes pictures of no fixed size")
            images.do_resize = images.do_center_crop = False
            super().__init__(getattr(model, "vision_model", model), images, device)

    def prepare(self, picture: Image.Image) -> torch.Tensor:
        """Return the (3, side, side) pixels that the encoder takes of `picture`."""
        return super().prepare(picture.resize((self.side, self.side), Image.Resampling(self.images.resample)))

    def regions(self, output: Any, row: int) -> Regions:
        """Return the patches of one `row` of the encoder's `output`."""
        states = output.last_hidden_state[row]
        states = states.flatten(1).T if states.ndim == 3 else states  # a convolutional map has its channels first
        side = isqrt(len(states))
        cells = [(x / side, y / side, (x + 1) / side, (y + 1) / side) for y, x in product(range(side), repeat=2)]
        # Class and register tokens come first.
        return Regions(boxes=cells, features=states[-len(cells) :].cpu().clone().numpy())
