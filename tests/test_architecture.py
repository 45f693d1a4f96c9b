"""The rules of docs/architecture.md, and what makes the source a reference."""

import ast
import doctest
import importlib
import re

import pytest
from helpers import ROOT

import viconsformer

PACKAGE = ROOT / "src/viconsformer"
FILES = [path for path in sorted(PACKAGE.rglob("*.py")) if "checkpoints" not in path.parent.parts]
WITHOUT_TORCH = ("core", "utils")


def module_name(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")


def part_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def imported_modules(path):
    """Every import by its absolute name, those inside functions too."""
    package = path.relative_to(PACKAGE.parent).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = [*package[: len(package) - node.level + 1]] if node.level else []
            base += [node.module] if node.module else []
            yield from (".".join([*base, alias.name]) for alias in node.names)


def tiers():
    """Each part's row in the manual's table, counted from the top."""
    rows = re.findall(r"^\| (`.*?) \|", (ROOT / "docs/architecture.md").read_text(encoding="utf-8"), re.MULTILINE)
    return {part: number for number, row in enumerate(rows) for part in re.findall(r"`(\w+)(?:/|\.py)`", row)}


def test_a_part_imports_only_those_below_it():
    tier, broken = tiers(), []
    files = [path for path in FILES if not part_of(path).startswith("__")]
    assert {part_of(path) for path in files} == tier.keys()
    for path in files:
        own = part_of(path)
        for name in imported_modules(path):
            package, _, rest = name.partition(".")
            other = rest.partition(".")[0]
            if package == "viconsformer" and other not in (own, "__version__") and tier.get(other, -1) <= tier[own]:
                broken.append(f"{module_name(path)} imports {name}")
            if package in ("torch", "transformers") and own in WITHOUT_TORCH:
                broken.append(f"{module_name(path)} imports {name}")
    assert broken == []


def test_every_public_class_and_function_has_a_docstring():
    def undocumented(body):
        for node in body:
            if isinstance(node, ast.ClassDef | ast.FunctionDef) and not node.name.startswith("_"):
                if not ast.get_docstring(node):
                    yield node.name
                if isinstance(node, ast.ClassDef):
                    yield from (f"{node.name}.{name}" for name in undocumented(node.body))

    # A command is described by its module's docstring, which `--help` prints.
    library = [path for path in FILES if part_of(path) != "cli"]
    modules = {module_name(path): ast.parse(path.read_text(encoding="utf-8")) for path in library}
    assert [f"{module}.{name}" for module, tree in modules.items() for name in undocumented(tree.body)] == []


def test_a_type_checker_sees_every_top_level_name_where_it_really_is():
    declared = {name for name in imported_modules(PACKAGE / "__init__.py") if name.startswith("viconsformer.")}
    homes = {name.rpartition(".")[2]: name.rpartition(".")[0] for name in declared}
    assert homes.keys() == set(viconsformer.__all__)
    for name, home in homes.items():
        assert getattr(viconsformer, name) is getattr(importlib.import_module(home), name)


@pytest.mark.parametrize(
    "path", [path for path in FILES if ">>> " in path.read_text(encoding="utf-8")], ids=module_name
)
def test_the_docstrings_examples_give_what_they_show(path, monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, attempted = doctest.testmod(importlib.import_module(module_name(path)))
    assert attempted and not failed
