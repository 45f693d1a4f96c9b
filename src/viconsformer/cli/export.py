"""Write a data set as the chat JSON Lines that TRL reads, to compare with vision-language models."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..utils.escaping import terminal_text
from .shared import add_split_argument


def add_arguments(parser: ArgumentParser) -> None:
    """Add this command's arguments to its `parser`."""
    parser.add_argument("data", metavar="DATA", help="a question file, a folder or a Hub data set")
    add_split_argument(parser)
    parser.add_argument("--output", required=True, type=Path, metavar="FILE", help="such as chats/train.jsonl")
    parser.add_argument("--images", metavar="DIR", help="a folder or zip file of pictures, if they are not in DATA")
    parser.add_argument("--ocr", action="store_true", help="put the picture's text before the question")
    parser.add_argument("--scenes", nargs="+", default=[], metavar="FILE", help="for --ocr, if they are not in DATA")
    parser.add_argument("--text_only", action="store_true", help="leave the pictures out")
    parser.add_argument("--instruction", default="", metavar="TEXT", help="goes after each question")


def run(arguments: Namespace) -> None:
    """Run the command with its parsed `arguments`."""
    from ..data.chats import write_chats

    count = write_chats(
        arguments.data,
        arguments.output,
        split=arguments.split,
        images=arguments.images,
        scenes=arguments.scenes,
        ocr=arguments.ocr,
        text_only=arguments.text_only,
        instruction=arguments.instruction,
    )
    print(terminal_text(f"Wrote {count} chats to {arguments.output}"))
