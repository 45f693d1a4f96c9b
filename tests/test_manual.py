"""The manual's Python, its links and its API reference. `test_manual_commands.py` has its shell commands."""

import inspect
import pkgutil
import re
import shutil
from dataclasses import fields, is_dataclass

import pytest
from helpers import ROOT
from transformers import PreTrainedConfig

import viconsformer
from viconsformer.models import ARCHITECTURES

SNIPPET = re.compile(r"```python\n(.*?)```", re.DOTALL)
SHOWN = re.compile(r"# (?:prints|in ra) (.*)")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", [page for page in PAGES if SNIPPET.search(text_of(page))], ids=lambda page: page.name)
def test_the_manuals_python_runs_and_prints_what_it_says(page, hub, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for snippet in SNIPPET.findall(text_of(page)):
        exec(snippet, {})
        printed, shown = capsys.readouterr().out.splitlines(), SHOWN.findall(snippet)
        assert printed and [value for value in shown if value not in printed] == [], printed


def test_the_readmes_links_lead_somewhere():
    targets = re.findall(r'(?:\]\(|src=")([^)#"]+)', text_of("README.md"))
    assert targets and [target for target in targets if not (ROOT / target).exists()] == []


def test_each_equation_is_where_the_manual_says():
    places = re.findall(r"\| ([^|]+) \| `([\w/]+\.py)` \|$", text_of("docs/models.md"), re.MULTILINE)
    assert places
    for names, path in places:
        module = pkgutil.resolve_name("viconsformer." + path.removesuffix(".py").replace("/", "."))
        for name in re.findall(r"\w+", names):
            assert re.search(rf"(class|def) {name}\(", inspect.getsource(module)), (name, path)


def described(*documented):
    return {name for each in documented for name in re.findall(r"^\s*(\w+): ", each.__doc__ or "", re.MULTILINE)}


def test_the_api_reference_describes_every_name_field_input_and_output():
    listed = [pkgutil.resolve_name(name) for name in re.findall(r"^::: (\S+)", text_of("docs/api.md"), re.MULTILINE)]
    configs = [model.config_class for model in ARCHITECTURES.values() if model.__module__.startswith("viconsformer.")]
    public = [getattr(viconsformer, name) for name in viconsformer.__all__]
    assert [each for each in public + configs if each not in listed] == []

    missing, stock_fields = [], {field.name for field in fields(PreTrainedConfig)}
    for each in filter(is_dataclass, listed):
        known = described(*(base for base in each.__mro__ if base in listed)) | stock_fields
        missing += [(each.__name__, field.name) for field in fields(each) if field.name not in known]
    for method in (viconsformer.ViConsFormerForTextVQA.forward, viconsformer.PATForVQA.forward):
        inputs = set(inspect.signature(method).parameters) - {"self"}
        missing += [(method.__qualname__, name) for name in inputs - described(method)]
    assert missing == []
