"""The manual's shell commands, as a reader would copy them."""

import re
import runpy
import shlex
import shutil
import sys
from functools import cache
from typing import NamedTuple

import pytest
from helpers import ROOT
from PIL import Image
from transformers import PreTrainedConfig

from viconsformer import demo
from viconsformer.cli import _parser
from viconsformer.cli.options import typed_overrides
from viconsformer.comparison.study import load_study
from viconsformer.extractors.ocr import VietnameseOCR
from viconsformer.models import registry
from viconsformer.training.recipe import load_recipe

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```(?:\s+(?:That prints|Lệnh này in ra) `(.*?)`)?", re.DOTALL | re.MULTILINE)
PLACEHOLDER = re.compile(r"\[.*|.*\.\.\.|.*\w\|\w.*|[A-Z]+(\.\w+)?")  # as in [--model M] and PHOTO...
SMALLER = {"--count": "3", "--max_steps": "1", "--made_up_scenes": "20"}


class Command(NamedTuple):
    page: str
    words: tuple[str, ...]
    shown: str = ""  # what the sentence after its block says that it prints


def commands_of(page):
    for language, block, shown in BLOCK.findall(page.read_text(encoding="utf-8")):
        if language in ("", "sh", "bash"):
            *earlier, last = re.split(r"\n+| && ", block.replace("\\\n", " ").strip())
            yield from (Command(page.name, tuple(shlex.split(line))) for line in earlier)
            yield Command(page.name, tuple(shlex.split(last)), shown)


COMMANDS = [command for page in PAGES for command in commands_of(page)]


def parse(words):
    """The arguments of one of our commands, and the recipe that it trains. Either may be `None`."""
    if "viconsformer" not in words:
        return None, None
    arguments, overrides = _parser().parse_known_args(words[words.index("viconsformer") + 1 :])
    arguments.overrides = overrides
    if arguments.command == "train":
        return arguments, load_recipe(arguments.recipe, typed_overrides(arguments))
    if arguments.command == "compare":
        _, study = load_study(arguments.study)
        return arguments, load_recipe(study.recipe, study.settings, typed_overrides(arguments))
    assert overrides == [], words
    return arguments, None


def test_commands_have_no_placeholders_and_name_only_real_options_and_files(hub, monkeypatch):
    read_config = PreTrainedConfig.get_config_dict

    def config_of(name):  # a backbone's type says which fields it has
        return ({"model_type": "bert"}, {}) if "MiniLM" in name else read_config(name)

    monkeypatch.setattr(PreTrainedConfig, "get_config_dict", config_of)
    monkeypatch.chdir(ROOT)
    assert [(each.page, word) for each in COMMANDS for word in each.words if PLACEHOLDER.fullmatch(word)] == []
    for command in COMMANDS:
        parse(command.words)
        paths = [word.partition(":")[0] for word in command.words if word.startswith(("examples/", "scripts/"))]
        assert [path for path in paths if not list(ROOT.glob(path))] == [], command


def can_run_here(command, outputs_not_made):
    """Not those that need the reader's own `data/`, a download, several processes or minutes of timing."""
    if command.words[0] == "python":
        return command.words[1].startswith("examples/make_")
    needs_files = any(f"{word}/".startswith(("data/", *outputs_not_made)) for word in command.words)
    if command.words[0] != "viconsformer" or needs_files or {"--backbone", "--regions", "--grid"} & set(command.words):
        return False
    arguments, recipe = parse(command.words)
    if arguments.command in ("benchmark", "selftest", "compare"):
        return False
    return not (recipe and (recipe.backbone or recipe.word_vectors or (recipe.data and not arguments.data)))


def shortened(words):
    """The same command, with one step of training on a few pictures."""
    words = list(words)
    wanted = ["--max_steps"] if "train" in words else []
    wanted += ["--made_up_scenes"] if "quickstart" in words else []
    for option, value in SMALLER.items():
        if option in words:
            words[words.index(option) + 1] = value
        elif option in wanted:
            words += [option, value]
    return words


@pytest.fixture
def each_picture_is_read_once(monkeypatch):
    read, ocr = VietnameseOCR.__call__, VietnameseOCR()
    remembered = cache(lambda size, pixels: read(ocr, Image.frombytes("RGB", size, pixels)))
    monkeypatch.setattr(VietnameseOCR, "__call__", lambda _, picture: remembered(picture.size, picture.tobytes()))


@pytest.mark.slow
def test_commands_run_and_print_what_the_manual_says(cli, hub, each_picture_is_read_once, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(demo, "serve", lambda pipe, **_: demo.build(pipe))  # it would wait for Ctrl-C
    # A process registers a class once, and other tests load the same variants from their first place.
    run_file = registry._run_file
    monkeypatch.setattr(registry, "_run_file", lambda path: run_file(ROOT.resolve() / "examples" / path.name))
    printed, outputs_not_made = {}, []
    for command in COMMANDS:
        words = command.words
        if not can_run_here(command, outputs_not_made):
            if "--output" in words:
                outputs_not_made.append(words[words.index("--output") + 1] + "/")
        elif words not in printed and words[0] == "python":
            monkeypatch.setattr(sys, "argv", shortened(words[1:]))
            runpy.run_path(words[1], run_name="__main__")
            printed[words] = ""
        elif words not in printed:
            printed[words] = cli(*shortened(words[1:]))
        assert printed.get(words, "").startswith(command.shown), (command, printed.get(words))
    ran = {words[1] for words in printed}
    assert ran >= {"ask", "read", "explain", "demo", "check", "train", "predict", "score", "report", "push"}
