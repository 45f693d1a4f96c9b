"""Serve a page for trying a model on photos, on this machine only."""

from argparse import ArgumentParser, Namespace

from ..utils.optional import require
from .shared import add_model_arguments, load_pipeline, positive


def add_arguments(parser: ArgumentParser) -> None:
    add_model_arguments(parser)
    parser.add_argument("--port", type=positive, help="default: the first free one from 7860")


def run(arguments: Namespace) -> None:
    require("gradio", "demo")

    from ..demo import serve

    serve(load_pipeline(arguments), port=arguments.port)
