"""Opening the two networks inside rapidocr's wheel. Its Python code, which can download models, is never run."""

import hashlib
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
import onnxruntime
from google.protobuf import descriptor_pb2, message_factory, text_format

from ...core.errors import InputError

WEIGHTS = Path(__file__).parent / "weights"

_REMEDY = "Run: pip install --force-reinstall --no-deps rapidocr==3.10.1"
_CUDA = "CUDAExecutionProvider"

# The few fields of ONNX's format that we edit; protobuf keeps the rest as they are. `onnx` itself is slow to import.
_SCHEMA = """
name: "onnx_outline.proto"
message_type { name: "Model" field { name: "graph" number: 7 type_name: "Graph" } }
message_type {
  name: "Graph"
  field { name: "node" number: 1 label: LABEL_REPEATED type: TYPE_BYTES }
  field { name: "initializer" number: 5 label: LABEL_REPEATED type: TYPE_BYTES }
  field { name: "output" number: 12 label: LABEL_REPEATED type_name: "Value" }
}
message_type { name: "Value" field { name: "name" number: 1 type: TYPE_STRING } }
"""


class StockNetwork(NamedTuple):
    """One of rapidocr's model files, and how we run it."""

    file_name: str
    sha256: str
    outputs: tuple[str, ...]
    unused_nodes: int  # at the graph's end
    mean: tuple[float, float, float]  # of the pixels, as blue, green and red
    spread: tuple[float, float, float]
    int8_graph: str  # in WEIGHTS; it computes the same outputs from the stock weights, faster


DETECTOR = StockNetwork(
    file_name="PP-OCRv6_det_small.onnx",
    sha256="090f04abcd9d9a7498bc4ebf677e4cb9bdce1fe4197ddb7e529f1ef44e1ff94f",
    outputs=("fetch_name_0",),
    unused_nodes=0,
    # ImageNet's statistics find more faint print than rapidocr's own 0.5 and 0.5.
    mean=(123.675, 116.28, 103.53),
    spread=(58.395, 57.12, 57.375),
    int8_graph="detector-int8.onnx",
)
RECOGNISER = StockNetwork(
    file_name="PP-OCRv6_rec_small.onnx",
    sha256="6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884",
    outputs=("p2o.pd_op.add.51.0", "p2o.pd_op.add.64.0", "p2o.pd_op.transpose.8.0"),
    unused_nodes=4,  # the classifier
    mean=(127.5, 127.5, 127.5),
    spread=(127.5, 127.5, 127.5),
    int8_graph="recogniser-int8.onnx",
)


def _stock_folder() -> Path:
    package = find_spec("rapidocr")
    if package is None or package.origin is None:
        raise InputError(f"The OCR needs rapidocr. {_REMEDY}")
    return Path(package.origin).parent / "models"


def read_stock(network: StockNetwork) -> bytes:
    """Read one of rapidocr's model files. Our head would write nonsense on top of any other version of it."""
    path = _stock_folder() / network.file_name
    content = path.read_bytes() if path.is_file() else b""
    if hashlib.sha256(content).hexdigest() != network.sha256:
        raise InputError(f"{path}: missing, or not the file that the Vietnamese OCR was trained with. {_REMEDY}")
    return content


@cache
def _model_type() -> Any:
    return message_factory.GetMessages([text_format.Parse(_SCHEMA, descriptor_pb2.FileDescriptorProto())])["Model"]


def float_model(network: StockNetwork, outputs: tuple[str, ...]) -> bytes:
    """The stock graph, which gives the tensors named in `outputs`."""
    model = _model_type().FromString(read_stock(network))
    del model.graph.node[len(model.graph.node) - network.unused_nodes :]
    del model.graph.output[:]
    for name in outputs:
        model.graph.output.add(name=name)
    return model.SerializeToString()


def _int8_model(network: StockNetwork) -> bytes:
    model = _model_type().FromString((WEIGHTS / network.int8_graph).read_bytes())
    model.graph.initializer.extend(_model_type().FromString(read_stock(network)).graph.initializer)
    return model.SerializeToString()


def open_session(model: bytes, device: str = "cpu", threads: int = 1) -> onnxruntime.InferenceSession:
    """Load `model` on `device`, which is "cpu", "cuda" or "cuda:N"."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3  # errors only
    # Every picture and line has its own shape, so memory plans would pile up unused.
    options.enable_mem_pattern = False
    # Idle threads that spin would take the cores from the next network.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if device == "cpu":
        return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    if _CUDA in onnxruntime.get_available_providers():
        cuda = {"device_id": device.partition(":")[2] or "0", "cudnn_conv_algo_search": "HEURISTIC"}
        session = onnxruntime.InferenceSession(model, options, providers=[(_CUDA, cuda), "CPUExecutionProvider"])
        # onnxruntime falls back to the CPU when the GPU or one of its libraries is missing.
        if _CUDA in session.get_providers():
            return session
    raise NoGpuError(
        f"The OCR cannot run on {device}, since onnxruntime finds no such GPU. "
        'Install onnxruntime-gpu in place of onnxruntime, with the CUDA that it needs, or give device="cpu".'
    )


class NoGpuError(InputError):
    """onnxruntime cannot use the GPU that was asked for."""


def normalised(image: np.ndarray, network: StockNetwork) -> np.ndarray:
    """An RGB image (height, width, 3) as the stock graph's input (1, 3, height, width)."""
    pixels = (image[..., ::-1] - np.array(network.mean, np.float32)) / np.array(network.spread, np.float32)
    return np.ascontiguousarray(pixels.transpose(2, 0, 1)[None])


class Network:
    """Runs a stock network, in 8 bits if `int8` allows it and the device is the CPU."""

    def __init__(self, stock: StockNetwork, device: str = "cpu", threads: int = 1, int8: bool = True) -> None:
        self._stock, self._int8 = stock, int8 and device == "cpu"
        self._session = open_session(
            _int8_model(stock) if self._int8 else float_model(stock, stock.outputs), device, threads
        )

    def __call__(self, image: np.ndarray) -> list[np.ndarray]:
        """The network's outputs for an RGB image (height, width, 3)."""
        if self._int8:
            return self._session.run(None, {"pixels": cv2.cvtColor(image, cv2.COLOR_RGB2BGR)[None]})
        return self._session.run(None, {"x": normalised(image, self._stock)})
