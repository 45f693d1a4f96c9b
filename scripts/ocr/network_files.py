"""Saving a network as ONNX with 8-bit matrices, which keeps the package small, and loading it to train further."""

import io
from pathlib import Path

import numpy as np
import onnx
import torch
from feature_cache import PART_SIZES
from onnx import helper, numpy_helper

_SMALLEST_ROUNDED = 20_000  # values in a matrix
_EXACT = ("prior.weight",)  # its logits are large, and cancel each other


def _round_matrices(graph: onnx.GraphProto) -> None:
    """Store each large matrix as int8 levels and a step for each row. onnxruntime restores it once, on loading."""
    for tensor in list(graph.initializer):
        values = numpy_helper.to_array(tensor)
        if values.ndim != 2 or values.size < _SMALLEST_ROUNDED or tensor.name in _EXACT:
            continue
        name, steps = tensor.name, np.abs(values).max(axis=1, keepdims=True) / 127 + np.float32(1e-12)
        graph.initializer.remove(tensor)
        graph.initializer.append(numpy_helper.from_array((values / steps).round().astype(np.int8), f"{name}:levels"))
        graph.initializer.append(numpy_helper.from_array(steps, f"{name}:steps"))
        graph.node.insert(0, helper.make_node("Cast", [f"{name}:levels"], [f"{name}:cast"], to=onnx.TensorProto.FLOAT))
        graph.node.insert(1, helper.make_node("Mul", [f"{name}:cast", f"{name}:steps"], [name]))


def save_network(network: torch.nn.Module, path: Path, outputs: list[str]) -> None:
    exported = io.BytesIO()
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 9, sum(PART_SIZES)),),
        exported,  # type: ignore[arg-type]
        input_names=["features"],
        output_names=outputs,
        dynamic_axes={name: {1: f"{name}_size"} for name in ("features", *outputs)},
        opset_version=17,
        dynamo=False,
        do_constant_folding=False,  # the weights keep their names
    )
    model = onnx.load_from_string(exported.getvalue())
    _round_matrices(model.graph)
    onnx.save(model, path)


def load_weights(network: torch.nn.Module, path: Path) -> None:
    """Give `network` the weights of a saved one. Layers that the file lacks stay as they are."""
    stored = {tensor.name: numpy_helper.to_array(tensor) for tensor in onnx.load(path).graph.initializer}
    for name, tensor in network.state_dict().items():
        if name in stored:
            tensor.copy_(torch.tensor(stored[name]))
        elif f"{name}:levels" in stored:
            tensor.copy_(torch.tensor(stored[f"{name}:levels"] * stored[f"{name}:steps"]))
