"""The CTC head that turns the frozen recogniser's features into Vietnamese."""

import unicodedata

import onnx
import torch
from feature_cache import PART_SIZES
from torch import Tensor, nn

from viconsformer.core.text import strip_accents
from viconsformer.extractors.ocr.alphabet import ALPHABET
from viconsformer.extractors.ocr.backbone import LATE_SHAPE, MIDDLE_SHAPE, STATE_SIZE
from viconsformer.extractors.ocr.networks import RECOGNISER, read_stock
from viconsformer.extractors.ocr.poses import Pose

_ROWS = MIDDLE_SHAPE[0] + LATE_SHAPE[0] + 1
_CLASSIFIER_WEIGHTS = ("linear_8.w_0", "linear_8.b_0")
_LOOK_ALIKES = str.maketrans("‘’“”–—·Ðð", "''\"\"--•Dd")


def _factors(character: str) -> set[str]:
    """The base letter, case and marks. Letters that share one share its weights, so rare letters learn from others."""
    base = strip_accents(character)
    marks = unicodedata.normalize("NFD", character)[1:] + ("-" if character in "đĐ" else "")
    factors = {f"itself {character}", f"base {base}", f"letter {base.lower()}", *(f"mark {mark}" for mark in marks)}
    if character.isalpha():
        factors |= {f"capital {character.isupper()}", f"marks {marks}"}
    return factors


def _factor_matrix() -> Tensor:
    factors = [_factors(character) for character in ALPHABET]
    return torch.tensor([[name in own for own in factors] for name in sorted(set().union(*factors))]).float()


class StockPrior(nn.Module):
    """The stock classifier's log-probability of each character's base letter. It has seen real photos; we have not."""

    weight: Tensor
    bias: Tensor
    same_base: Tensor

    def __init__(self) -> None:
        super().__init__()
        model = onnx.load_from_string(read_stock(RECOGNISER))
        tensors = {tensor.name: tensor for tensor in model.graph.initializer}
        weight, bias = (torch.tensor(onnx.numpy_helper.to_array(tensors[name])) for name in _CLASSIFIER_WEIGHTS)
        stock = ["\0", *model.metadata_props[0].value.splitlines(), " "]
        assert len(stock) == len(bias)
        bases = [strip_accents(character.translate(_LOOK_ALIKES)) for character in stock]
        ours = [strip_accents(character) for character in ALPHABET]
        kept = [index for index, base in enumerate(bases) if base in ours]
        self.register_buffer("weight", weight[:, kept])
        self.register_buffer("bias", bias[kept])
        self.register_buffer("same_base", torch.tensor([[bases[i] == base for base in ours] for i in kept]).float())

    def forward(self, states: Tensor) -> Tensor:
        # The floor lets the head overrule it where it skips a letter that it cannot write.
        return ((states @ self.weight + self.bias).softmax(-1) @ self.same_base + 1e-3).log()


class NeighbourBlock(nn.Module):
    """Mix each frame with the two at `distance` from it, since a mark is often off its letter's centre."""

    def __init__(self, size: int, distance: int) -> None:
        super().__init__()
        self.distance = distance
        self.norm = nn.LayerNorm(size)
        self.mix = nn.Sequential(nn.Linear(3 * size, size), nn.ReLU(), nn.Linear(size, size))
        # It starts by changing nothing, so that it can be added to a trained head.
        nn.init.zeros_(self.mix[2].weight)
        nn.init.zeros_(self.mix[2].bias)

    def forward(self, hidden: Tensor) -> Tensor:
        padded = nn.functional.pad(self.norm(hidden), (0, 0, self.distance, self.distance))
        before, after = padded[:, : -2 * self.distance], padded[:, 2 * self.distance :]
        return hidden + self.mix(torch.cat([before, padded[:, self.distance : -self.distance], after], dim=-1))


class RowEncoder(nn.Module):
    """One small layer for all rows of a feature map: a mark looks the same at any height."""

    mean: Tensor
    scale: Tensor

    def __init__(self, shape: tuple[int, int], size: int, sample: Tensor) -> None:
        super().__init__()
        self.shape = shape
        rows = sample.reshape(-1, *shape)
        self.register_buffer("mean", rows.mean(0))
        self.register_buffer("scale", 1 / ((rows - self.mean).std((0, 1)) + 1e-3))
        self.weight = nn.Parameter(torch.randn(shape[1], size) * shape[1] ** -0.5)
        self.bias = nn.Parameter(torch.zeros(shape[0], size))

    def forward(self, features: Tensor) -> Tensor:
        weight = self.weight * self.scale[:, None]  # standardising the weights is cheaper than the features
        rows = features.reshape(features.shape[0], -1, *self.shape)
        return (rows @ weight + (self.bias - self.mean @ weight)).relu().flatten(2)


def _row_encoders(sample: Tensor, size: int) -> nn.ModuleList:
    shapes = (MIDDLE_SHAPE, LATE_SHAPE, (1, STATE_SIZE))
    parts = sample.split(PART_SIZES, dim=-1)
    return nn.ModuleList(RowEncoder(shape, size, part) for shape, part in zip(shapes, parts, strict=True))


def _encode_rows(encoders: nn.ModuleList, features: Tensor) -> Tensor:
    parts = features.split(PART_SIZES, dim=-1)
    return torch.cat([encoder(part) for encoder, part in zip(encoders, parts, strict=True)], dim=-1)


class PoseClassifier(nn.Module):
    """Tell whether a line is upright, upside down or mirrored, by a vote of its frames."""

    def __init__(self, sample: Tensor, size: int = 96, row_size: int = 32) -> None:
        super().__init__()
        self.encoders = _row_encoders(sample, row_size)
        self.votes = nn.Sequential(nn.Linear(_ROWS * row_size, size), nn.ReLU(), nn.Linear(size, len(Pose)))

    def forward(self, features: Tensor) -> Tensor:
        """(lines, frames, features) to the log-probability of each pose (lines, poses)."""
        return self.votes(_encode_rows(self.encoders, features)).mean(dim=1).log_softmax(-1)


class Head(nn.Module):
    factors: Tensor

    def __init__(
        self,
        sample: Tensor,
        size: int = 256,
        row_size: int = 96,
        distances: tuple[int, ...] = (1, 1, 2),
        dropout: float = 0.05,
    ) -> None:
        """`sample` (frames, features) sets the scale of the inputs."""
        super().__init__()
        self.encoders = _row_encoders(sample, row_size)
        self.dropout = dropout
        self.merge = nn.Linear(_ROWS * row_size, size)
        self.blocks = nn.Sequential(*(NeighbourBlock(size, distance) for distance in distances))
        self.norm = nn.LayerNorm(size)
        self.register_buffer("factors", _factor_matrix())
        self.factor_weight = nn.Parameter(torch.zeros(size, len(self.factors)))
        self.bias = nn.Parameter(torch.tensor([0.0 if character.isascii() else -2.0 for character in ALPHABET]))
        self.prior = StockPrior()

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """(lines, frames, features) to log-probabilities (lines, frames, alphabet) and states (lines, frames, size)."""
        rows = _encode_rows(self.encoders, features)
        if self.training:  # one mask a line is much cheaper than one a frame
            rows = rows * nn.functional.dropout(torch.ones_like(rows[:, :1]), self.dropout)
        hidden = self.norm(self.blocks(self.merge(rows)))
        logits = (
            hidden @ (self.factor_weight @ self.factors) + self.bias + 0.7 * self.prior(features[..., -STATE_SIZE:])
        )
        return logits.log_softmax(-1), hidden
