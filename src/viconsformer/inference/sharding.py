"""Training, answering with and saving a model whose weights FSDP2 has sharded over the processes."""

from copy import deepcopy
from typing import Any

from torch import Tensor, nn

from ..models import ARCHITECTURES


class _Borrowed(nn.Module):
    """Looks tokens up in embeddings that belong to another part of the model."""

    def __init__(self, embeddings: nn.Embedding) -> None:
        super().__init__()
        self.look_up = embeddings.__call__  # the layer itself would be registered here too

    def forward(self, token_ids: Tensor) -> Tensor:
        return self.look_up(token_ids)


def prepare_for_sharding(model: Any) -> None:
    """Change `model` in place, so that accelerate can shard it."""
    model.set_fast(False)  # the fast paths go round the blocks' hooks, which gather their weights
    # accelerate looks there for a final norm to shard with the output layer. Here it would take a `NormedProjections`.
    model.base_model_prefix = "backbone"
    # accelerate shards the word embeddings on their own, and FSDP then lets no other table hold their weight.
    owners: dict[Tensor, nn.Embedding] = {}
    for name, layer in list(model.named_modules(remove_duplicate=False)):
        if not isinstance(layer, nn.Embedding):
            continue
        if layer.weight in owners:
            model.set_submodule(name, _Borrowed(owners[layer.weight]))
        else:
            owners[layer.weight] = layer


def is_sharded(model: nn.Module) -> bool:
    """Return whether this process holds only a part of some weights of `model`."""
    return any(hasattr(weight, "full_tensor") for weight in model.parameters())


def unsharded(model: Any) -> Any:
    """Gather a sharded model's weights. Every process has to call this.

    A sharded model exchanges weights in each pass, so its processes could not stop decoding at different steps. A
    whole copy takes a quarter of the memory that training without shards would.

    Args:
        model: any of this package's.

    Returns:
        A whole copy in evaluation mode, on this process's device; or `model` itself, if it is not sharded.
    """
    if not is_sharded(model):
        return model
    whole = ARCHITECTURES[model.config.model_type](deepcopy(model.config))
    whole_weights = whole.state_dict()
    for name, shard in model.state_dict().items():
        whole_weights[name].copy_(shard.full_tensor() if hasattr(shard, "full_tensor") else shard)
    if model.can_generate():
        whole.generation_config = deepcopy(model.generation_config)
    return whole.to(model.device).eval()
