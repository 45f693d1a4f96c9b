"""Rewriting one of rapidocr's networks to compute in 8 bits, with channels last.

onnxruntime's own quantizer gives a tensor one scale, which costs these networks much accuracy. Here each channel has
its own unit, folded into the weights around it. The new graph holds no copy of the stock weights: it refers to them by
name, and onnxruntime rounds them once, when it loads the graph.
"""

from collections import defaultdict
from typing import Any, NamedTuple

import numpy as np
import onnx
from onnx import NodeProto, TensorProto, helper, numpy_helper

_CONTRIB = "com.microsoft"
_LEVELS = 127  # of a weight, on each side of zero
# Without VNNI, x86 sums each two neighbouring products in 16 bits, so their weights together must stay this small.
_PAIR_LEVELS = 128
_LOWEST_GELU = -0.17
_ONE = np.float32(1)


class Statistics(NamedTuple):
    """Of each channel of a float tensor, over the calibration pictures."""

    peak: np.ndarray
    mean: np.ndarray


class Quantized(NamedTuple):
    """A uint8 tensor (1, height, width, channels) that stands for (value - zero) x unit + offset."""

    name: str
    unit: np.ndarray
    zero: int
    offset: np.ndarray | float = 0.0


def without_identities(model: onnx.ModelProto, outputs: tuple[str, ...]) -> list[NodeProto]:
    """The nodes that `outputs` depend on, less those that only rename a tensor."""
    sources: dict[str, str] = {}
    nodes = []
    for node in model.graph.node:
        node.input[:] = [sources.get(name, name) for name in node.input]
        node.name = ""
        if node.op_type == "Identity":
            sources[node.output[0]] = node.input[0]
        if node.op_type != "Identity" or node.output[0] in outputs:
            nodes.append(node)
    needed, kept = set(outputs), []
    for node in reversed(nodes):
        if needed & set(node.output):
            needed.update(node.input)
            kept.append(node)
    return kept[::-1]


def _attributes(node: NodeProto) -> dict[str, Any]:
    return {attribute.name: helper.get_attribute_value(attribute) for attribute in node.attribute}


def _weight_steps(kernel: np.ndarray, depthwise: bool) -> np.ndarray:
    """The finest step (outputs, 1, 1, 1) with which each output's weights can be rounded."""
    rows = kernel.transpose(0, 2, 3, 1).reshape(len(kernel), -1)  # in the order in which they are summed
    step = np.abs(rows).max(axis=1) / _LEVELS
    if not depthwise:
        step = np.maximum(step, np.abs(rows[:, :-1:2] + rows[:, 1::2]).max(axis=1) / _PAIR_LEVELS)
    return (step + 1e-12).astype(np.float32).reshape(-1, 1, 1, 1)


class Int8Graph:
    """Converts `nodes` one by one. Those without an 8-bit form, such as attention, stay as they are."""

    def __init__(
        self, nodes: list[NodeProto], weights: dict[str, np.ndarray], statistics: dict[str, Statistics]
    ) -> None:
        self._stock_nodes, self._weights, self._statistics = nodes, weights, statistics
        self._readers: dict[str, list[NodeProto]] = defaultdict(list)
        for node in nodes:
            for name in node.input:
                self._readers[name].append(node)
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._quantized: dict[str, Quantized] = {}
        self._converted: set[str] = set()  # the outputs of stock nodes that need no more work
        self._floats: set[str] = set()
        self._summed = self._summed_together()

    def _summed_together(self) -> dict[str, set[str]]:
        """Tensors that are added to each other must have the same units."""
        groups: dict[str, set[str]] = {}
        for node in self._stock_nodes:
            terms = [name for name in node.input if name not in self._weights]
            if node.op_type == "Resize" or (node.op_type == "Add" and len(terms) == 2 and not self._is_gated(node)):
                group = set().union(*(groups.get(name, {name}) for name in (*terms, *node.output)))
                groups.update(dict.fromkeys(group, group))
        return groups

    def _is_gated(self, node: NodeProto) -> bool:
        """Whether `node` is the sum in x + x * gate."""
        return any(each.op_type == "Mul" and each.output[0] == node.input[1] for each in self._readers[node.input[0]])

    def _emit(self, operator: str, *inputs: Any, output: str = "", domain: str = "", **attributes: Any) -> str:
        """Add a node whose inputs are names or arrays, and give its output's name."""
        names = []
        for value in inputs:
            if not isinstance(value, str):
                self._constants.append(numpy_helper.from_array(np.asarray(value), f"c{len(self._constants)}"))
            names.append(value if isinstance(value, str) else self._constants[-1].name)
        output = output or f"t{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def _unit(self, name: str, levels: int) -> np.ndarray:
        peak = np.max([self._statistics[each].peak for each in self._summed.get(name, {name})], axis=0)
        return (np.maximum(peak, 0.02 * np.median(peak) + 1e-6) / levels).astype(np.float32)

    def _next(self, name: str, operator: str) -> NodeProto | None:
        return next((node for node in self._readers[name] if node.op_type == operator), None)

    def _skip(self, name: str, *operators: str) -> str:
        """Mark the chain of `operators` after the tensor `name` as converted, and give its result's name."""
        for operator in operators:
            node = self._next(name, operator)
            assert node is not None, f"no {operator} after {name}"
            name = node.output[0]
            self._converted.add(name)
        return name

    def _counts(self, tensor: Quantized) -> str:
        """`tensor` as floats, still in its units."""
        return self._emit("DequantizeLinear", tensor.name, _ONE, np.uint8(tensor.zero))

    def _restore_float(self, name: str) -> None:
        if name in self._quantized and name not in self._floats:
            tensor = self._quantized[name]
            values = self._emit("Mul", self._counts(tensor), tensor.unit)
            self._emit("Transpose", values, output=name, perm=[0, 3, 1, 2])
            self._floats.add(name)

    def _rounded_kernel(self, node: NodeProto, bias: np.ndarray) -> tuple[str, np.ndarray, np.ndarray]:
        """A convolution's int8 kernel, each output's step, and the bias that undoes the rounding's mean error."""
        source, kernel = self._quantized[node.input[0]], self._weights[node.input[1]]
        depthwise = _attributes(node).get("group", 1) > 1
        shape = (-1, 1, 1, 1) if depthwise else (1, -1, 1, 1)
        unit, mean = source.unit.reshape(shape), self._statistics[node.input[0]].mean
        step = _weight_steps(kernel * unit, depthwise)
        rounded = np.round(kernel * unit / step) * step
        error = kernel * mean.reshape(shape) - rounded * (mean - source.offset).reshape(shape) / unit
        levels = self._emit("Round", self._emit("Div", self._emit("Mul", node.input[1], unit), step))
        bias = (bias + error.sum(axis=(1, 2, 3))).astype(np.float32)
        return self._emit("Cast", levels, to=TensorProto.INT8), step.ravel(), bias

    def _convolution(self, node: NodeProto) -> None:
        source, result = self._quantized[node.input[0]], node.output[0]
        bias = np.zeros(len(self._weights[node.input[1]]), np.float32)
        if (addition := self._next(result, "Add")) and addition.input[1] in self._weights:
            bias, result = self._weights[addition.input[1]].ravel(), self._skip(result, "Add")
        kernel, step, bias = self._rounded_kernel(node, bias)
        if self._next(result, "Div"):
            self._expansion(source, kernel, step, bias, self._skip(result, "Div", "Erf", "Add", "Mul", "Mul"))
            return
        zero = 128
        if self._next(result, "Relu"):  # saturation at 0 does its work
            zero, result = 0, self._skip(result, "Relu")
        unit = self._unit(result, 255 - zero)
        name = self._emit(
            "QLinearConv",
            *(source.name, _ONE, np.uint8(source.zero)),
            *(kernel, step / unit, np.int8(0)),
            *(_ONE, np.uint8(zero)),
            np.round(bias / step).clip(-(2**30), 2**30).astype(np.int32),
            domain=_CONTRIB,
            channels_last=1,
            **_attributes(node),
        )
        self._quantized[result] = Quantized(name, unit, zero)

    def _expansion(self, source: Quantized, kernel: str, step: np.ndarray, bias: np.ndarray, result: str) -> None:
        """A 1 x 1 convolution and its GELU, which has no 8-bit form."""
        matrix = self._emit("Transpose", self._emit("Flatten", kernel))
        hidden = self._emit(
            "MatMulIntegerToFloat", source.name, matrix, _ONE, step, np.uint8(source.zero), "", bias, domain=_CONTRIB
        )
        scale = np.float32((self._statistics[result].peak.max() - _LOWEST_GELU) / 255)
        zero = int(np.ceil(-_LOWEST_GELU / scale))
        name = self._emit("QuantizeLinear", self._emit("FastGelu", hidden, domain=_CONTRIB), scale, np.uint8(zero))
        self._quantized[result] = Quantized(name, np.full(len(step), scale), zero)

    def _squeeze_and_excite(self, node: NodeProto) -> None:
        """Scale each channel by a gate that is computed, in floats, from the channels' means."""
        source = self._quantized[node.input[0]]
        counts = self._counts(source)
        # Pooling in 8 bits is ten times faster. Means span less than single values, so their steps can be finer.
        scale = (np.float32(min((self._statistics[node.output[0]].peak / source.unit).max() / 100, 1)), np.uint8(128))
        pooled = self._emit(
            "QLinearGlobalAveragePool",
            source.name,
            _ONE,
            np.uint8(source.zero),
            *scale,
            domain=_CONTRIB,
            channels_last=1,
        )
        means = self._emit("Mul", self._emit("DequantizeLinear", pooled, *scale), source.unit)
        gate = self._emit("Transpose", means, output=node.output[0], perm=[0, 3, 1, 2])
        while (following := self._readers[gate][0]).op_type != "Mul":
            self._nodes.append(following)
            gate = self._skip(gate, following.op_type)
        result = self._skip(gate, "Mul")
        if (addition := self._next(result, "Add")) and self._is_gated(addition):
            gate, result = self._emit("Add", gate, _ONE), self._skip(result, "Add")
        unit = self._unit(result, 127)
        gate = self._emit("Mul", self._emit("Transpose", gate, perm=[0, 2, 3, 1]), source.unit / unit)
        name = self._emit("QuantizeLinear", self._emit("Mul", counts, gate), _ONE, np.uint8(128))
        self._quantized[result] = Quantized(name, unit, 128)

    def _convert(self, node: NodeProto) -> None:
        sources = [self._quantized[name] for name in node.input if name in self._quantized]
        operator, result = node.op_type if sources else "", node.output[0]
        if operator == "Conv":
            self._convolution(node)
        elif operator in ("ReduceMean", "GlobalAveragePool"):
            self._squeeze_and_excite(node)
        elif operator == "Add":
            scale = (_ONE, np.uint8(128))
            name = self._emit("QLinearAdd", sources[0].name, *scale, sources[1].name, *scale, *scale, domain=_CONTRIB)
            self._quantized[result] = sources[0]._replace(name=name)
        elif operator == "MaxPool":
            name = self._emit("NhwcMaxPool", sources[0].name, domain=_CONTRIB, **_attributes(node))
            self._quantized[result] = sources[0]._replace(name=name)
        elif operator == "Resize":
            name = sources[0].name
            for axis in (2, 1):  # each pixel is copied whole, which is much faster than Resize with channels last
                copies = [self._emit("Unsqueeze", name, axes=[axis + 1])] * int(self._weights[node.input[2]][-1])
                shape = np.array([0, 0, -1, len(sources[0].unit)] if axis == 2 else [1, -1, 0, 0])
                name = self._emit("Concat", *copies, axis=axis + 1)
                name = self._emit("Reshape", name, shape) if axis == 2 else self._merge_rows(name)
            self._quantized[result] = sources[0]._replace(name=name)
        elif operator == "Concat":
            name = self._emit("Concat", *(source.name for source in sources), axis=3)
            self._quantized[result] = Quantized(name, np.concatenate([each.unit for each in sources]), sources[0].zero)
        else:
            for name in node.input:
                self._restore_float(name)
            self._nodes.append(node)

    def _merge_rows(self, name: str) -> str:
        tail = self._emit("Gather", self._emit("Shape", name), np.array([3, 4]))
        return self._emit("Reshape", name, self._emit("Concat", np.array([1, -1]), tail, axis=0))

    def build(self, pixels: Quantized, outputs: tuple[str, ...]) -> onnx.ModelProto:
        """The new model, which reads `pixels` in place of the stock input `x`."""
        self._quantized["x"] = pixels
        for node in self._stock_nodes:
            if node.output[0] not in self._converted:
                self._convert(node)
        graph = helper.make_graph(
            self._nodes,
            "int8",
            [helper.make_tensor_value_info(pixels.name, TensorProto.UINT8, [1, "height", "width", 3])],
            [onnx.ValueInfoProto(name=name) for name in outputs],
            self._constants,
        )
        opsets = [helper.make_opsetid("", 11), helper.make_opsetid(_CONTRIB, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=10)
