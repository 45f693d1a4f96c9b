"""Check that training and answering are right on this machine's devices, and time them. It downloads nothing."""

from argparse import ArgumentParser, Namespace

from ..core.errors import InputError
from .shared import quieten_transformers

CHECKS = ("device", "fast_paths", "bf16", "learning", "resume", "processes", "ocr", "speed")


def add_arguments(parser: ArgumentParser) -> None:
    """Add this command's arguments to its `parser`."""
    parser.add_argument(
        "--checks", nargs="+", choices=CHECKS, default=CHECKS, metavar="CHECK", help=f"some of: {', '.join(CHECKS)}"
    )
    parser.add_argument("--use_cpu", action="store_true", help="leave any GPU alone")


def run(arguments: Namespace) -> None:
    """Run the command with its parsed `arguments`."""
    from ..selftest.checks import run_checks
    from ..selftest.environment import describe_machine
    from ..selftest.results import FAILED, PASSED, SKIPPED
    from ..utils.ranks import world_size

    if world_size() > 1:
        raise InputError("selftest starts its own processes. Run it without a launcher.")
    quieten_transformers()
    # The fences keep the columns in a bug report.
    print("```", *describe_machine(arguments.use_cpu), "", sep="\n", flush=True)
    outcomes = []
    for result in run_checks(arguments.checks, arguments.use_cpu):
        print(result, flush=True)
        outcomes.append(result.outcome)
    print(", ".join(f"{outcomes.count(each)} {each.lower()}" for each in (PASSED, FAILED, SKIPPED)), "```", sep="\n")
    if FAILED in outcomes:
        raise InputError("a check failed. Paste the lines above into a bug report.")
