"""ViConsFormer's equations 8 and 9, which SaL has too."""

from torch import Tensor, nn

from ...core.errors import InputError
from ...layers.embeddings import NormedProjection


def needed(inputs: dict[str, Tensor], name: str) -> Tensor:
    if name not in inputs:
        raise InputError(f"the model reads {name}, which this input lacks. Use the processor that was saved with it.")
    return inputs[name]


class Terms(nn.ModuleDict):
    """The sum of LN(W x) over the named inputs. One whose size is 0 is left out."""

    def __init__(self, hidden_size: int, **input_sizes: int) -> None:
        super().__init__({name: NormedProjection(size, hidden_size) for name, size in input_sizes.items() if size})

    def forward(self, inputs: dict[str, Tensor], *others: Tensor) -> Tensor:
        terms = [*(term(needed(inputs, name)) for name, term in self.items()), *others]
        return sum(terms[1:], terms[0])
