"""Tiny scenes and models that many tests share."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from tokenizers import SentencePieceBPETokenizer
from transformers import AutoConfig, AutoModelForSeq2SeqLM, DetrConfig, DetrForObjectDetection, ResNetConfig

from viconsformer import Regions, Scene, normalize
from viconsformer.data.synthetic import make_data_set
from viconsformer.models import ARCHITECTURES

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared" / "data"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the shared data is not beside the checkout")

TINY_T5 = {
    "vocab_size": 330,
    "d_model": 16,
    "d_kv": 8,
    "num_heads": 2,
    "d_ff": 32,
    "num_layers": 2,
    "dropout_rate": 0.0,
}
TINY_PAT = {
    "hidden_size": 16,
    "num_attention_heads": 2,
    "intermediate_size": 32,
    "num_hidden_layers": 2,
    "word_vector_size": 12,
    "dropout": 0.0,
}
QUESTIONS = ["Cửa hàng này tên gì?", "số điện thoại của cửa hàng trong ảnh là bao nhiêu", "có gì", "con gì đây"]
ANSWERS = ["Hoa Mai", "0912 345 678", "không có", "con mèo"]
CORPUS = [normalize(text) for scene in make_data_set(150, 0)[1].values() for text in scene.texts]
LABELS = ["cat", "traffic light", "dog"]


def lines_scene(*texts, **fields):
    return Scene(texts, [[0.1, 0.1 * row, 0.9, 0.1 * row + 0.08] for row in range(len(texts))], **fields)


def scenes():
    """Scenes of different sizes, with no text, no regions, and neither."""
    rng = np.random.default_rng(0)

    def scene(texts, labels):
        corners = rng.uniform(0, 0.5, (len(labels), 2))
        regions = Regions(labels, np.hstack([corners, corners + 0.3]), rng.normal(size=(len(labels), 6)))
        return lines_scene(*texts, features=rng.normal(size=(len(texts), 5)), regions=regions, grid=regions)

    return [
        scene(["TẠP HÓA", "Hoa Mai"], ["cat", "dog", "dog", "traffic light"]),
        scene(["Phở bò Nam Định", "ĐT: 0912 345 678", "12 Lê Lợi, Huế"], []),
        scene([], []),
        scene([], ["cat"]),
    ]


def shaken(model):
    """Move every weight off its start, so that layers that start at zero take part."""
    with torch.no_grad():
        for parameter in model.parameters():
            parameter.add_(0.2 * torch.randn_like(parameter))
    return model.eval()


def tiny_viconsformer(architecture="viconsformer", **fields):
    torch.manual_seed(0)
    texts = 2 * [*QUESTIONS, *ANSWERS, *LABELS, *(text for scene in scenes() for text in scene.texts)]
    model, processor = ARCHITECTURES[architecture].from_scratch(texts, **{"text_config": TINY_T5} | fields)
    model.generation_config.max_new_tokens = 8
    return shaken(model), processor


def tiny_pat(architecture="pat", **fields):
    torch.manual_seed(0)
    kind = ARCHITECTURES[architecture]
    sizes = {name: value for name, value in TINY_PAT.items() if hasattr(kind.config_class, name)}
    model, processor = kind.from_scratch(QUESTIONS, ANSWERS, LABELS, **sizes | {"region_feature_size": 6} | fields)
    return shaken(model), processor


def tiny_m4c(**fields):
    torch.manual_seed(0)
    texts = 2 * [*QUESTIONS, *(text for scene in scenes() for text in scene.texts)]
    sizes = TINY_PAT | {"question_layers": 1, "scene_feature_size": 5, "region_feature_size": 6}
    model, processor = ARCHITECTURES["m4c"].from_scratch(texts, ANSWERS[2:], **sizes | fields)
    return shaken(model), processor


def batch(processor, rows=range(4), labelled=True):
    picked = [[values[row] for row in rows] for values in (QUESTIONS, scenes(), ANSWERS)]
    return processor(text=picked[0], scenes=picked[1], answers=picked[2] if labelled else None, return_tensors="pt")


def write_json(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")
    return path


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def run_python(*arguments, processes=1, config=None):
    """Run Python in a new process, or several under `accelerate launch` with any `config`, and return its output."""
    launcher = []
    if processes > 1:
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            port = free.getsockname()[1]
        launcher = [
            "-m",
            "accelerate.commands.launch",
            *(["--config_file", config] if config else ["--multi_gpu"]),
            "--num_processes",
            processes,
            "--num_machines",
            1,
        ]
        launcher += ["--main_process_ip", "127.0.0.1", "--main_process_port", port]
    environment = os.environ | {"OMP_NUM_THREADS": "1", "CUDA_VISIBLE_DEVICES": ""}
    if sys.platform == "linux":
        environment["GLOO_SOCKET_IFNAME"] = "lo"
    command = list(map(str, [sys.executable, *launcher, *arguments]))
    done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", timeout=600)
    assert done.returncode == 0, done.stderr[-4000:]
    return done.stdout + done.stderr


def save_t5(folder, model_type="t5", tied=True, vocab_size=400):
    """A checkpoint as older releases of transformers wrote it, in which an untied output layer is a plain weight."""
    torch.manual_seed(0)
    sizes = TINY_T5 | {"vocab_size": vocab_size, "decoder_start_token_id": 0}
    weights = AutoModelForSeq2SeqLM.from_config(AutoConfig.for_model(model_type, **sizes)).state_dict()
    if not tied:
        weights["lm_head.weight"] = torch.randn_like(weights["shared.weight"])
    write_json(folder / "config.json", sizes | {"model_type": model_type, "tie_word_embeddings": tied})
    torch.save(weights, folder / "pytorch_model.bin")
    write_json(folder / "tokenizer_config.json", {"tokenizer_class": "T5Tokenizer", "extra_ids": 96})


def save_vit5_shaped(folder):
    tokenizer = SentencePieceBPETokenizer()
    tokenizer.train_from_iterator(CORPUS, 400, special_tokens=["<pad>", "</s>", "<unk>"], show_progress=False)
    tokenizer.add_special_tokens([f"<extra_id_{index}>" for index in range(96)])
    tokenizer.save(str(folder / "tokenizer.json"))
    save_t5(folder, vocab_size=496)


def hub_model(name):
    """The folder of a public model, or a skip where it cannot be downloaded."""
    from huggingface_hub import snapshot_download

    try:
        return snapshot_download(name, allow_patterns=["*.json", "*.safetensors", "*.model"])
    except Exception as error:
        pytest.skip(f"{name} cannot be downloaded: {type(error).__name__}")


def save_tiny_detr(folder):
    """A detector that sees three cats in anything."""
    torch.manual_seed(0)
    backbone = ResNetConfig(embedding_size=4, hidden_sizes=[8] * 4, depths=[1] * 4, out_features=["stage4"])
    sizes = {
        f"{part}_{name}": size for part in ("encoder", "decoder") for name, size in (("layers", 1), ("ffn_dim", 8))
    }
    config = DetrConfig(backbone_config=backbone, d_model=16, num_queries=3, id2label={0: "cat", 1: "dog"}, **sizes)
    model = DetrForObjectDetection(config)
    model.class_labels_classifier.bias.data[0] = 10
    model.save_pretrained(folder)
    write_json(folder / "preprocessor_config.json", {"image_processor_type": "DetrImageProcessor"})
