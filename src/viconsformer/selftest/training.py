"""Checks of training: that it learns, that it resumes, and that two processes make the updates of one."""

import subprocess
import sys
from functools import cached_property
from pathlib import Path
from typing import Any

import psutil
import torch
from safetensors.torch import load_file
from transformers.utils import SAFE_WEIGHTS_NAME

from ..devices import has_native_bf16
from . import tiny_run
from .results import CannotCheckError, CheckFailedError, expect

_LEARNING_STEPS, _LEAST_EM_GAIN, _MOST_LOSS_LEFT = 250, 10, 0.7
_RESUME_TOLERANCE, _PROCESSES_TOLERANCE = 0.01, 0.001  # a GPU adds numbers in no fixed order, and Adam enlarges that
_LAUNCH_SECONDS = 180


def _weights(folder: Path) -> torch.Tensor:
    return torch.cat([values.flatten() for _, values in sorted(load_file(folder / SAFE_WEIGHTS_NAME).items())])


def _launch_two(*arguments: object) -> None:
    rendezvous = ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    launcher = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", *rendezvous]
    command = [*launcher, "-m", tiny_run.__name__, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace") as process:
        try:
            printed, _ = process.communicate(timeout=_LAUNCH_SECONDS)
        except subprocess.TimeoutExpired:
            for stuck in [*psutil.Process(process.pid).children(recursive=True), process]:
                stuck.kill()
            raise CheckFailedError(f"two processes did not finish in {_LAUNCH_SECONDS} seconds") from None
    expect(process.returncode == 0, f"the processes stopped with an error:\n{printed[-4000:]}")


class TrainingChecks:
    """The checks that train a tiny model. Each returns what it found.

    Args:
        device: "cpu" or "cuda:N".
        scratch: an empty folder.
    """

    def __init__(self, device: str, scratch: Path) -> None:
        self.device, self.scratch = device, scratch
        self.bf16 = has_native_bf16(torch.device(device))

    @cached_property
    def start(self) -> Path:
        """The folder of the untrained model."""
        tiny_run.save_untrained(self.scratch / "start")
        return self.scratch / "start"

    def _gap(self, folder: Path, reference: Path) -> float:
        """How far two runs end from each other, as a share of how far `reference` has moved."""
        expected = _weights(reference)
        return float((_weights(folder) - expected).norm() / (expected - _weights(self.start)).norm())

    def learning(self) -> str:
        """Check that a short run, in the precision that `train` would choose, learns to answer about new signs."""
        settings = {"max_steps": _LEARNING_STEPS, "warmup_steps": 15, "bf16": self.bf16}
        trainer = tiny_run.make_trainer(self.start, self.scratch / "learning", self.device, **settings)
        before = trainer.evaluate()
        trainer.train()
        after = trainer.evaluate()
        finding = (
            f"in {_LEARNING_STEPS} updates in {'bf16' if self.bf16 else 'float32'}, "
            f"dev EM went from {before['eval_exact_match']:.0f} to {after['eval_exact_match']:.0f}, "
            f"and the loss from {before['eval_loss']:.2f} to {after['eval_loss']:.2f}"
        )
        gain = after["eval_exact_match"] - before["eval_exact_match"]
        return expect(gain >= _LEAST_EM_GAIN and after["eval_loss"] < _MOST_LOSS_LEFT * before["eval_loss"], finding)

    def resume(self) -> str:
        """Check that a resumed run with dropout ends where the whole run does. On a GPU, it alone has workers."""
        whole, resumed = self.scratch / "whole", self.scratch / "resumed"
        settings: dict[str, Any] = {"dropout": 0.1, "max_steps": 6, "save_strategy": "steps", "save_steps": 3}
        tiny_run.make_trainer(self.start, whole, self.device, **settings).train()
        if self.device != "cpu" and sys.platform == "linux":
            settings |= {"dataloader_num_workers": 2, "dataloader_multiprocessing_context": "fork"}
        tiny_run.make_trainer(self.start, resumed, self.device, **settings).train(str(whole / "checkpoint-3"))
        expect(not (resumed / "checkpoint-3").exists(), "the run started again from its first update")
        gap = self._gap(resumed / "checkpoint-6", whole / "checkpoint-6")
        finding = f"the weights differ from an unbroken run's by {gap:.0e} of their change"
        return expect(gap <= _RESUME_TOLERANCE, finding)

    def processes(self) -> str:
        """Check that two processes make the updates of one: on two GPUs if there are two, or else on the CPU."""
        if not torch.distributed.is_available():
            raise CannotCheckError("this build of torch cannot join processes")
        has_two_gpus = self.device != "cpu" and torch.cuda.device_count() > 1
        one, two = self.scratch / "one", self.scratch / "two"
        tiny_run.take_plain_steps(self.start, one, self.device)
        _launch_two(self.start, two, "cuda" if has_two_gpus else "cpu")
        gap, where = self._gap(two, one), "two GPUs" if has_two_gpus else "the CPU"
        finding = f"on {where}, the weights differ from one process's by {gap:.0e} of their change"
        return expect(gap <= _PROCESSES_TOLERANCE, finding)
