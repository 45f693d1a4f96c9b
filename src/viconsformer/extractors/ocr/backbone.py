"""rapidocr's recogniser, frozen and cut short. It sees Vietnamese marks, though it cannot write them."""

from typing import Any

import numpy as np
from google.protobuf import descriptor_pb2, message_factory, text_format

from .networks import RECOGNISER, open_session, read_stock

LINE_HEIGHT = 48
FRAME_WIDTH = 8
# Each frame holds, in this order: rows x channels of two convolution stages, then the recogniser's last state.
MIDDLE_SHAPE, LATE_SHAPE, STATE_SIZE = (6, 192), (3, 384), 120

_INNER_TENSORS = ("p2o.pd_op.add.51.0", "p2o.pd_op.add.64.0", "p2o.pd_op.transpose.8.0")
_CLASSIFIER_NODES = 4


# The few fields of ONNX's format that we edit; protobuf keeps the rest as they are. `onnx` itself is slow to import.
_SCHEMA = """
name: "onnx_outline.proto"
message_type { name: "Model" field { name: "graph" number: 7 type_name: "Graph" } }
message_type {
  name: "Graph"
  field { name: "node" number: 1 label: LABEL_REPEATED type: TYPE_BYTES }
  field { name: "output" number: 12 label: LABEL_REPEATED type_name: "Value" }
}
message_type { name: "Value" field { name: "name" number: 1 type: TYPE_STRING } }
"""


def _without_classifier() -> bytes:
    schema = text_format.Parse(_SCHEMA, descriptor_pb2.FileDescriptorProto())
    model: Any = message_factory.GetMessages([schema])["Model"].FromString(read_stock(RECOGNISER))
    del model.graph.node[-_CLASSIFIER_NODES:]
    del model.graph.output[:]
    for name in _INNER_TENSORS:
        model.graph.output.add(name=name)
    return model.SerializeToString()


def _by_frame(maps: np.ndarray) -> np.ndarray:
    """(channels, rows, 2 x frames) to (frames, rows x channels)."""
    pooled = (maps[..., 0::2] + maps[..., 1::2]) / 2
    return pooled.transpose(2, 1, 0).reshape(pooled.shape[2], -1)


class Backbone:
    def __init__(self, device: str = "cpu") -> None:
        self._session = open_session(_without_classifier(), device)

    def __call__(self, line: np.ndarray) -> np.ndarray:
        """Turn an RGB line (LINE_HEIGHT, frames x FRAME_WIDTH, 3) into features (frames, 2424)."""
        pixels = line.transpose(2, 0, 1)[None, ::-1].astype(np.float32, order="C") / 127.5 - 1  # it expects BGR
        middle, late, states = self._session.run(None, {"x": pixels})
        return np.concatenate([_by_frame(middle[0]), _by_frame(late[0]), states[0]], axis=1)
