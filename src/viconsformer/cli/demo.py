"""Serve a page for trying a model on photos. By default, only this machine can open it."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from ..utils.optional import require
from .shared import add_model_arguments, load_pipeline, positive

_LAST_PORT = 65535


def _port(text: str) -> int:
    if positive(text) > _LAST_PORT:
        raise ArgumentTypeError(f"give a number up to {_LAST_PORT}")
    return int(text)


def add_arguments(parser: ArgumentParser) -> None:
    add_model_arguments(parser)
    parser.add_argument("--port", type=_port, help="default: the first free one from 7860")
    parser.add_argument(
        "--host",
        default="127.0.0.1",
        help="this machine's address on your network, to open the page from a phone; anyone there can then use it",
    )


def run(arguments: Namespace) -> None:
    require("gradio", "demo")

    from ..demo import serve

    serve(load_pipeline(arguments), host=arguments.host, port=arguments.port)
