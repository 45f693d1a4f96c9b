"""Choosing devices, with made-up GPUs."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
import torch
from helpers import ROOT, tiny_pat, tiny_viconsformer
from transformers import modeling_utils

from viconsformer import devices, pipeline
from viconsformer.training import arguments, run
from viconsformer.training.schema import Recipe
from viconsformer.utils import machine

GB = 10**9


@pytest.fixture
def gpus(monkeypatch):
    """Gives a function that makes torch report some GPUs."""

    def pretend(count, driver_works=True, has_kernels=True):
        def try_kernel(device):
            if not has_kernels:
                raise RuntimeError("CUDA error: no kernel image is available for execution on the device\nMore.")

        cuda = SimpleNamespace(device_count=lambda: count, is_available=lambda: driver_works)
        accelerator = SimpleNamespace(
            current_accelerator=lambda check_available: torch.device("cuda") if driver_works else None
        )
        seen = SimpleNamespace(**vars(torch) | {"cuda": cuda, "accelerator": accelerator})
        monkeypatch.setattr(devices, "torch", seen)
        monkeypatch.setattr(devices, "_try_kernel", try_kernel)
        devices.gpu_fault.cache_clear()
        devices._announce_fault.cache_clear()

    yield pretend
    devices.gpu_fault.cache_clear()


def test_each_process_takes_a_gpu_of_its_own(gpus, monkeypatch):
    gpus(4)
    monkeypatch.setenv("LOCAL_RANK", "2")
    assert devices.best_device() == "cuda:2"
    assert devices.torch_has("cuda:3") and not devices.torch_has("cuda:4")


@pytest.mark.parametrize(("fault", "reason"), [("driver_works", "driver is older"), ("has_kernels", "no kernel image")])
def test_with_an_unusable_gpu_answering_takes_the_cpu_and_training_stops(
    gpus, fault, reason, cli, capsys, data_folder, tmp_path, monkeypatch
):
    gpus(2, **{fault: False})
    assert pipeline().device.type == "cpu" and not devices.torch_has("cuda")
    assert devices.memory_of_one_gpu(None).keys() == {"cpu"}
    assert capsys.readouterr().err.count(reason) == 1
    assert cli("ask", ROOT / "examples/shop.jpg", "Cửa hàng này tên gì?")

    monkeypatch.setattr(run, "load_splits", None)
    message = cli("train", "quickstart", "--data", data_folder, "--output", tmp_path, status=1)
    assert reason in message and "--use_cpu" in message


def test_selftest_fails_on_an_unusable_gpu_and_does_not_touch_it_with_use_cpu(gpus, cli):
    gpus(1, has_kernels=False)
    assert "0 failed, 1 skipped" in cli("selftest", "--checks", "device", "--use_cpu")
    assert devices.gpu_fault.cache_info().misses == 0
    assert "a check failed" in cli("selftest", "--checks", "device", status=1)


@pytest.mark.parametrize("build", [tiny_viconsformer, tiny_pat])
@pytest.mark.parametrize("strategy", ["auto", "balanced_low_0"])
@pytest.mark.parametrize(("free", "expected"), [([39, 40, 40], 0), ([1, 40, 40], 1)])
def test_an_automatic_device_map_keeps_a_model_on_one_gpu(build, strategy, free, expected, tmp_path, monkeypatch):
    model, _ = build()
    model.save_pretrained(tmp_path)
    room = {index: size * GB for index, size in enumerate(free)} | {"cpu": GB}
    for name in ("viconsformer.devices.get_max_memory", "transformers.integrations.accelerate.get_max_memory"):
        monkeypatch.setattr(name, lambda given: dict(given or room))
    infer, inferred = modeling_utils._get_device_map, []

    def note_and_load_on_the_cpu(*args, **kwargs):
        inferred.append(infer(*args, **kwargs))
        return {"": "cpu"}

    monkeypatch.setattr(modeling_utils, "_get_device_map", note_and_load_on_the_cpu)
    type(model).from_pretrained(tmp_path, device_map=strategy)
    assert inferred == [{"": expected}]


@pytest.mark.parametrize(("stated", "seconds"), [({}, 1800), ({"ddp_timeout": 7200}, 7200)])
def test_the_process_group_starts_with_the_recipes_timeout(stated, seconds, tmp_path, monkeypatch):
    class JoinedError(Exception):
        pass

    def join(**options):
        raise JoinedError(options["timeout"])

    for name, value in {"LOCAL_RANK": "0", "RANK": "0", "WORLD_SIZE": "2", "LOCAL_WORLD_SIZE": "2"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("MASTER_PORT", "1")  # accelerate would leave its own behind
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    monkeypatch.setattr(devices.PartialState, "_shared_state", {})
    monkeypatch.setattr(torch.distributed, "init_process_group", join)
    with pytest.raises(JoinedError) as joined:
        arguments.training_arguments(Recipe(training=stated | {"use_cpu": True}), tmp_path)
    assert joined.value.args == (timedelta(seconds=seconds),)


@pytest.mark.parametrize(("is_launched", "threads"), [(True, [6]), (False, [])])
def test_the_one_process_of_accelerate_launch_gets_every_core(is_launched, threads, monkeypatch):
    chosen = []
    monkeypatch.setattr(devices, "usable_cores", lambda: 6)
    monkeypatch.setattr(torch, "set_num_threads", chosen.append)
    if is_launched:
        monkeypatch.setenv("ACCELERATE_USE_CPU", "False")
    devices.process_state(use_cpu=True)
    assert chosen == threads


@pytest.mark.parametrize(
    ("device", "cores", "shared_memory", "workers"),
    [("cuda", 16, 8 * GB, 4), ("cuda", 2, 8 * GB, 1), ("cuda", 16, 64_000_000, 0), ("cpu", 16, 8 * GB, 0)],
)
def test_a_gpu_gets_the_workers_that_cores_and_shared_memory_allow(
    device, cores, shared_memory, workers, tmp_path, monkeypatch
):
    monkeypatch.setattr(arguments, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(arguments, "usable_cores", lambda: cores)
    monkeypatch.setattr(arguments, "_SHARED_MEMORY", tmp_path)
    monkeypatch.setattr(arguments.shutil, "disk_usage", lambda path: SimpleNamespace(free=shared_memory))
    assert arguments._loader_defaults(Recipe(), torch.device(device)).get("dataloader_num_workers", 0) == workers


@pytest.mark.parametrize(("stated", "expected"), [("4000000000\n", 2 * GB), ("max\n", 32 * GB)])
def test_processes_share_a_containers_memory(stated, expected, tmp_path, monkeypatch):
    (tmp_path / "memory.max").write_text(stated)
    monkeypatch.setattr(machine, "_MEMORY_LIMITS", [tmp_path / "memory.max"])
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=64 * GB))
    monkeypatch.setenv("LOCAL_WORLD_SIZE", "2")
    assert machine.usable_memory() == expected
