import threading

from helpers import ROOT

from viconsformer import Scene
from viconsformer.cli import ask
from viconsformer.extractors.ocr import VietnameseOCR


def test_ask_reads_the_photo_once_while_the_model_loads(cli, monkeypatch):
    readings, load_model = threading.Semaphore(0), ask.load_model

    def read(_, picture):
        readings.release()
        return Scene(["Hoa Mai"], [[0.1, 0.3, 0.9, 0.5]])

    def load_once_reading_has_begun(arguments):
        assert readings.acquire(timeout=60)
        return load_model(arguments)

    monkeypatch.setattr(VietnameseOCR, "__call__", read)
    monkeypatch.setattr(ask, "load_model", load_once_reading_has_begun)
    assert cli("ask", ROOT / "examples/shop.jpg", "Cửa hàng này tên gì?")
    assert not readings.acquire(blocking=False)
