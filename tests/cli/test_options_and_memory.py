"""What every command shares: no option is dropped, and running out of memory is not a traceback."""

import pytest
import torch
from commands import stop

from viconsformer import InputError
from viconsformer import cli as commands
from viconsformer.training import run


@pytest.mark.parametrize(
    "words",
    [
        "train quickstart --output a --images A --images B",
        "compare pat-1 --output a --output=b",
        "predict q.json --output a.json --model A --model B",
        "score a.json q.json --split dev --split test",
        "extract photos --output a --regions --regions mine",
    ],
)
def test_a_repeated_option_is_refused(words, capsys):
    with pytest.raises(SystemExit):
        commands.main(words.split())
    assert "given twice" in capsys.readouterr().err


@pytest.mark.parametrize("again", ["--max_steps 2", "--max-steps=2", "--training.max_steps 2"])
def test_a_repeated_field_is_refused_under_any_name(cli, tmp_path, again):
    assert "given twice" in cli("train", "quickstart", "--output", tmp_path, "--max_steps", 1, *again.split(), status=1)


def test_a_repeated_list_grows(cli, tmp_path, monkeypatch):
    recipes = []
    monkeypatch.setattr(run, "train", lambda recipe, *_, **__: stop(recipes.append(recipe)))
    words = "--scenes a b --decline_types colour --scenes c --decline_types [count,size]"
    cli("train", "quickstart", "--output", tmp_path, *words.split(), status=130)
    assert (recipes[0].scenes, recipes[0].decline_types) == (["a", "b", "c"], ["colour", "count", "size"])


def allocate_too_much(*_):
    torch.empty(2**60, dtype=torch.uint8)


def fill_a_gpu(*_):
    raise InputError("cannot be loaded") from torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2 GiB")


@pytest.mark.parametrize("fault", [allocate_too_much, fill_a_gpu, lambda _: bytearray(2**60)])
@pytest.mark.parametrize(
    ("words", "setting"),
    [
        ("train quickstart --output a", "--max_device_batch_tokens"),
        ("compare pat-1 --output a", "--max_device_batch_tokens"),
        ("predict q.json --output a.json", "--batch_size"),
        ("ask a.jpg gì", "--precision"),
    ],
)
def test_running_out_of_memory_names_the_setting(cli, monkeypatch, fault, words, setting):
    monkeypatch.setattr(commands._COMMANDS[words.split()[0]], "run", fault)
    printed = cli(*words.split(), status=1)
    assert printed.startswith("error: out of memory") and setting in printed


def test_another_failure_is_not_blamed_on_memory(monkeypatch):
    monkeypatch.setattr(commands.push, "run", lambda _: torch.ones(2) @ torch.ones(3))
    with pytest.raises(RuntimeError):
        commands.main(["push", "a", "b"])
