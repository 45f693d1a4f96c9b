"""Write the 8-bit graphs of rapidocr's detector and recogniser, calibrated on training pictures."""

import argparse
import json
import random
from collections import defaultdict
from itertools import islice
from pathlib import Path

import corpora
import cv2
import numpy as np
import onnx
from cache_rendered_lines import rendered_lines
from fonts import Fonts
from int8_graph import Int8Graph, Quantized, Statistics, without_identities
from PIL import Image
from snippets import Snippets

from viconsformer.extractors.ocr.detector import find_strips
from viconsformer.extractors.ocr.networks import (
    DETECTOR,
    RECOGNISER,
    WEIGHTS,
    Network,
    StockNetwork,
    float_model,
    normalised,
    open_session,
    read_stock,
)
from viconsformer.extractors.ocr.strips import flatten
from viconsformer.extractors.pictures import open_picture

_MEASURED = ("Add", "Concat", "Conv", "GlobalAveragePool", "Mul", "ReduceMean", "Relu", "Resize")
_SIDE = 512
_LINES_A_PICTURE, _RENDERED_LINES = 3, 200
# A channel's range is this quantile of its peaks in each image. Clipping the rarest values leaves finer steps.
_PEAK_QUANTILE = 0.99


def calibrate(network: StockNetwork, nodes: list[onnx.NodeProto], images: list[np.ndarray]) -> dict[str, Statistics]:
    names = tuple(node.output[0] for node in nodes if node.op_type in _MEASURED)
    session = open_session(float_model(network, names))
    peaks, means = defaultdict(list), defaultdict(list)
    for image in images:
        pixels = normalised(image, network)
        for name, values in zip(("x", *names), (pixels, *session.run(None, {"x": pixels})), strict=True):
            if values.ndim == 4:
                peaks[name].append(np.abs(values).max(axis=(0, 2, 3)))
                means[name].append(values.mean(axis=(0, 2, 3)))
    return {
        name: Statistics(np.quantile(peaks[name], _PEAK_QUANTILE, axis=0), np.mean(means[name], axis=0))
        for name in peaks
    }


def quantize(network: StockNetwork, images: list[np.ndarray]) -> None:
    model = onnx.load_from_string(read_stock(network))
    weights = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
    nodes = without_identities(model, network.outputs)
    mean, spread = np.float32(network.mean), np.float32(network.spread)
    zero = round(float(mean.mean()))
    pixels = Quantized("pixels", unit=1 / spread, zero=zero, offset=(zero - mean) / spread)
    graph = Int8Graph(nodes, weights, calibrate(network, nodes, images))
    onnx.save(graph.build(pixels, network.outputs), WEIGHTS / network.int8_graph)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=Path, nargs="+", required=True, help="question files beside an images/")
    parser.add_argument("--pictures", type=Path, nargs="*", default=[], help="more pictures")
    parser.add_argument("--fonts", type=Path, nargs="+", required=True, help="to render lines of every colour")
    corpora.add_arguments(parser)
    parser.add_argument("--count", type=int, default=10, help="pictures to take from each question file")
    arguments = parser.parse_args()

    rng, paths = random.Random(0), list(arguments.pictures)
    for path in arguments.questions:
        images = json.loads(path.read_text(encoding="utf-8"))["images"]
        paths += [path.parent / "images" / image["filename"] for image in rng.sample(images, arguments.count)]
    pictures = [open_picture(path).resize((_SIDE, _SIDE), Image.Resampling.BICUBIC) for path in paths]
    rendered = rendered_lines(Snippets(corpora.read_corpora(arguments)), Fonts(arguments.fonts), rng)
    lines = [line for _, line in islice(rendered, _RENDERED_LINES)]
    # Receipts and menus are paler than streets, so some are also shown in negative, and beside walls of lines.
    images = [np.asarray(picture) for picture in pictures]
    walls = [np.concatenate([cv2.resize(line, (_SIDE, 32)) for line in rng.sample(lines, 16)]) for _ in range(3)]
    quantize(DETECTOR, images + [255 - image for image in images[::4]] + walls)

    detector = Network(DETECTOR)
    for picture in pictures:
        strips = find_strips(detector(np.asarray(picture))[0][0, 0])
        tallest = sorted(strips, key=lambda strip: -strip.height)[: 3 * _LINES_A_PICTURE]
        lines += [flatten(picture, strip, strip.natural_frames()) for strip in tallest[::3]]
    quantize(RECOGNISER, lines)


if __name__ == "__main__":
    main()
