"""Train each variant of a study over seeds, and write its table in Markdown and LaTeX."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from .options import typed_overrides
from .shared import add_data_arguments, quieten_transformers


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options.

    Args:
        parser: the command's own.
    """
    names = sorted(path.stem for path in (Path(__file__).parents[1] / "comparison" / "studies").glob("*.yaml"))
    parser.add_argument("study", metavar="STUDY", help=f"a YAML file, or one of: {', '.join(names)}")
    parser.add_argument("--output", type=Path, required=True, metavar="DIR", help="for the runs and the tables")
    add_data_arguments(parser)
    parser.add_argument("--seeds", nargs="+", type=int, default=[], help="in place of the study's")
    parser.add_argument("--split", choices=["dev", "test"], help="what to report (default: test, if it has answers)")
    parser.add_argument(
        "--architectures", nargs="+", default=[], metavar="FILE.py:Class", help="your own, which rows may then name"
    )
    parser.epilog = "Any field of the recipe can follow, such as --max_steps 10. A row's own settings overrule it."


def run(arguments: Namespace) -> None:
    """Run the study, and print its table.

    Args:
        arguments: as parsed.
    """
    overrides = typed_overrides(arguments)

    from ..comparison.run import compare
    from ..models.registry import resolve_architecture

    quieten_transformers()
    for architecture in arguments.architectures:
        resolve_architecture(architecture)
    print(compare(arguments.study, arguments.output, overrides, arguments.seeds, arguments.split))
