"""Answer questions about a photo."""

import json
from argparse import ArgumentParser, Namespace

from ..utils.escaping import terminal_text
from .shared import add_model_arguments, answering_options, load_model


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("photo", metavar="PHOTO")
    parser.add_argument("questions", nargs="+", metavar="QUESTION")
    add_model_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print each answer with its score and boxes, as JSON")


def run(arguments: Namespace) -> None:
    from ..extractors.pictures import open_picture

    photo = open_picture(arguments.photo)

    from ..extractors.devices import best_device
    from ..inference.answering import answer
    from ..inference.checkpoints import place_for_answering

    model, processor = load_model(arguments)
    options, device = answering_options(arguments, model), best_device()
    place_for_answering(model, device, arguments.precision)
    answers = answer(model, processor, arguments.questions, processor.read([photo], device), **options)
    pairs = list(zip(arguments.questions, answers, strict=True))
    if arguments.json:
        print(json.dumps([{"question": question} | each.to_dict() for question, each in pairs], ensure_ascii=False))
        return
    for question, each in pairs:
        text = f"{each.text}  ({each.score:.0%})" if each.text else "(no answer found in the picture)"
        print(terminal_text(text if len(pairs) == 1 else f"{question}\n  {text}"))
