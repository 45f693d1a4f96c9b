"""Answer questions about a photo, a PDF or a TIFF."""

import json
from argparse import ArgumentParser, Namespace

from ..utils.escaping import terminal_text
from .shared import add_model_arguments, answering_options, load_model


def add_arguments(parser: ArgumentParser) -> None:
    """Add this command's arguments to its `parser`."""
    parser.add_argument("photo", metavar="PHOTO", help="a picture, or a PDF or TIFF of several pages")
    parser.add_argument("questions", nargs="+", metavar="QUESTION")
    add_model_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print each answer with its score and boxes, as JSON")


def run(arguments: Namespace) -> None:
    """Run the command with its parsed `arguments`."""
    from ..extractors.pictures import list_pages
    from .reading_ahead import start_reading

    pages = list_pages(arguments.photo)  # a bad file is refused before the model is loaded
    reading = start_reading(pages, arguments.model)

    from ..devices import best_device
    from ..inference.answering import answer
    from ..inference.checkpoints import place_for_answering

    model, processor = load_model(arguments)
    options, device = answering_options(arguments, model), best_device()
    place_for_answering(model, device, arguments.precision)
    scenes = reading.result() if reading else processor.read([arguments.photo], device)
    answers = answer(model, processor, arguments.questions, scenes, **options)
    pairs = list(zip(arguments.questions, answers, strict=True))
    if arguments.json:
        print(json.dumps([{"question": question} | each.to_dict() for question, each in pairs], ensure_ascii=False))
        return
    for question, each in pairs:
        page = f", page {each.page}" if each.page else ""
        text = f"{each.text}  ({each.score:.0%}{page})" if each.text else "(no answer found in the picture)"
        print(terminal_text(text if len(pairs) == 1 else f"{question}\n  {text}"))
