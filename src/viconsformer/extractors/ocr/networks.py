"""Opening the two networks inside rapidocr's wheel. Its Python code, which can download models, is never run."""

import hashlib
from importlib.util import find_spec
from pathlib import Path

import onnxruntime

from ...core.errors import InputError

DETECTOR = "PP-OCRv6_det_small.onnx"
RECOGNISER = "PP-OCRv6_rec_small.onnx"
WEIGHTS = Path(__file__).parent / "weights"

_REMEDY = "Run: pip install --force-reinstall --no-deps rapidocr==3.10.0"
_SHA256 = {
    DETECTOR: "090f04abcd9d9a7498bc4ebf677e4cb9bdce1fe4197ddb7e529f1ef44e1ff94f",
    RECOGNISER: "6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884",
}
_CUDA = "CUDAExecutionProvider"


def _stock_folder() -> Path:
    package = find_spec("rapidocr")
    if package is None or package.origin is None:
        raise InputError(f"The OCR needs rapidocr. {_REMEDY}")
    return Path(package.origin).parent / "models"


def read_stock(name: str) -> bytes:
    """Read one of rapidocr's model files. Our head would write nonsense on top of any other version of it."""
    path = _stock_folder() / name
    content = path.read_bytes() if path.is_file() else b""
    if hashlib.sha256(content).hexdigest() != _SHA256[name]:
        raise InputError(f"{path}: missing, or not the file that the Vietnamese OCR was trained with. {_REMEDY}")
    return content


def open_session(model: bytes, device: str = "cpu", threads: int = 1) -> onnxruntime.InferenceSession:
    """Load `model` on the GPU if `device` names one and onnxruntime can use it, and otherwise on the CPU."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3  # errors only
    # Every picture and line has its own shape, so memory plans would pile up unused.
    options.enable_mem_pattern = False
    # Idle threads that spin would take the cores from the next network.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    providers: list[str | tuple[str, dict[str, str]]] = ["CPUExecutionProvider"]
    kind, _, index = device.partition(":")
    if kind == "cuda" and _CUDA in onnxruntime.get_available_providers():
        providers.insert(0, (_CUDA, {"device_id": index or "0", "cudnn_conv_algo_search": "HEURISTIC"}))
    return onnxruntime.InferenceSession(model, options, providers=providers)


def runs_on_gpu(session: onnxruntime.InferenceSession) -> bool:
    return _CUDA in session.get_providers()
