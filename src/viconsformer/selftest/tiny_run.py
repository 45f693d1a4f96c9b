"""Training a tiny ViConsFormer on made-up shop signs. A launcher runs this file for the check of two processes."""

import sys
from functools import cache
from pathlib import Path
from typing import Any

import torch
from transformers import PrinterCallback, TrainingArguments, set_seed
from transformers.utils import logging

from ..core.question import Question
from ..core.scene_set import SceneSet
from ..data.synthetic import make_data_set
from ..models import ViConsFormerForTextVQA
from ..processing.collation import VQACollator
from ..training.examples import EpochExamples
from ..training.trainer import VQATrainer
from ..utils.ranks import world_size

_T5 = {"vocab_size": 1000, "d_model": 64, "d_kv": 16, "num_heads": 4, "d_ff": 128, "num_layers": 2}
_TRAINING_SIGNS, _DEV_SIGNS, _BATCH_SIZE = 400, 16, 16


class _OneGpuEach(TrainingArguments):
    @property
    def n_gpu(self) -> int:
        return min(1, super().n_gpu)  # or a lone process would spread its batches over all of them


@cache
def signs() -> tuple[list[Question], list[Question], SceneSet]:
    """Return the training questions, the dev questions, and the scenes of both."""
    train, train_scenes = make_data_set(_TRAINING_SIGNS, seed=0)
    dev, dev_scenes = make_data_set(_DEV_SIGNS, seed=1)
    return train, dev, SceneSet(train_scenes | dev_scenes)


def save_untrained(folder: Path) -> None:
    """Save the model from which every run starts, and its processor, in `folder`."""
    train, _, scenes = signs()
    texts = [text for each in train for text in (each.question, *scenes.find(*each.picture).texts)]
    set_seed(0)
    sizes = _T5 | {"num_decoder_layers": 1, "dropout_rate": 0.0}
    model, processor = ViConsFormerForTextVQA.from_scratch(texts, text_config=sizes, use_pointer=True, use_layout=True)
    model.generation_config.max_new_tokens = 24
    model.save_pretrained(folder)
    processor.save_pretrained(folder)


def make_trainer(start: Path, output: Path, device: str, dropout: float = 0.0, **settings: Any) -> VQATrainer:
    """Set up a run that prints nothing.

    Args:
        start: from `save_untrained`.
        output: the folder for any checkpoints.
        device: "cpu", or this process's GPU.
        dropout: the rate of every dropout layer.
        settings: those of `TrainingArguments`.

    Returns:
        The trainer.
    """
    train, dev, scenes = signs()
    model = ViConsFormerForTextVQA.from_pretrained(start)
    processor = model.processor_class.from_pretrained(start)
    for layer in model.modules():
        if isinstance(layer, torch.nn.Dropout):
            layer.p = dropout
    defaults = {
        "use_cpu": device == "cpu",
        "per_device_train_batch_size": _BATCH_SIZE // world_size(),
        "per_device_eval_batch_size": 32,
        "learning_rate": 5e-3,
        "train_sampling_strategy": "sequential",
        "dataloader_pin_memory": device != "cpu",
        "ddp_find_unused_parameters": False,
        "save_strategy": "no",
        "disable_tqdm": True,
        "report_to": "none",
    }
    trainer = VQATrainer(
        scenes,
        model=model,
        args=_OneGpuEach(str(output), **defaults | settings),
        processing_class=processor,
        data_collator=VQACollator(processor),
        train_dataset=EpochExamples(train, scenes, _BATCH_SIZE, seed=0),
        eval_dataset=dev,
    )
    trainer.remove_callback(PrinterCallback)
    return trainer


def take_plain_steps(start: Path, output: Path, device: str) -> None:
    """Train for a few updates, and save the model in `output`. Unlike Adam, SGD shows a gradient of the wrong size."""
    trainer = make_trainer(start, output, device, max_steps=3, optim="sgd", learning_rate=0.01, max_grad_norm=0)
    trainer.train()
    trainer.save_model()


if __name__ == "__main__":
    logging.disable_progress_bar()
    take_plain_steps(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
    torch.distributed.destroy_process_group()
