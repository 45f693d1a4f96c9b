"""BLEU, ROUGE-L and CIDEr, from the COCO caption scorers that OpenViVQA's figures come from."""

from collections.abc import Sequence
from types import ModuleType

from ..utils.optional import require

OPEN_ENDED = ("bleu_1", "bleu_2", "bleu_3", "bleu_4", "rouge_l", "cider")


def require_scorers() -> list[ModuleType]:
    """Return the modules of BLEU, ROUGE-L and CIDEr, or say which extra installs them."""
    return [require(f"pycocoevalcap.{name}.{name}", "metrics") for name in ("bleu", "rouge", "cider")]


def open_ended_scores(predictions: Sequence[str], references: Sequence[Sequence[str]]) -> dict[str, float]:
    """Score answers that are whole sentences. Texts are split at spaces.

    Args:
        predictions: an answer for each question.
        references: the right answers to each.

    Returns:
        Each of `OPEN_ENDED` times 100, so CIDEr runs to 1,000.
    """
    bleu, rouge, cider = require_scorers()
    expected = {index: list(texts) for index, texts in enumerate(references)}
    predicted = {index: [text] for index, text in enumerate(predictions)}
    has_words = any(text for each in references for text in each)
    values = [
        *bleu.Bleu(4).compute_score(expected, predicted, verbose=0)[0],
        rouge.Rouge().compute_score(expected, predicted)[0],
        cider.Cider().compute_score(expected, predicted)[0] if has_words else 0,
    ]
    return {name: 100 * float(value) for name, value in zip(OPEN_ENDED, values, strict=True)}
