"""Tracing an answer back to the words of the picture."""

import re
from collections.abc import Sequence

from ..core.alignment import align
from ..core.answer import Prediction
from ..core.scene import Word
from ..core.text import normalize
from .subwords import WordTokenizer

# What signs put between two things, and no answer starts or ends with. A minus before a digit and an ellipsis stay.
_SEPARATOR = r"[:;,|•·_–—]|\.{4,}"
_LEADING_SEPARATORS = re.compile(rf"^(?:{_SEPARATOR}|-(?!\d))+")
_TRAILING_SEPARATORS = re.compile(rf"(?:{_SEPARATOR}|-)++$")

Traced = tuple[str, Word | None]  # a word of the answer, and the word of the picture that it copies


def _without_stray_separators(answer: list[Traced]) -> list[Traced]:
    """The OCR reads a label's colon or a list's dash as part of the line, and a model copies it along."""
    kept = list(answer)
    for end, separators in ((0, _LEADING_SEPARATORS), (-1, _TRAILING_SEPARATORS)):
        while kept and kept[end][1] is not None:
            spelling, word = kept[end]
            if stripped := separators.sub("", spelling):
                kept[end] = stripped, word
                break
            del kept[end]
    return kept or answer


def _as_in_picture(generated: str, word: Word, lower_case: bool) -> str | None:
    """`generated` in the picture's spelling, if it is that word give or take some punctuation or a label."""
    plain = normalize(word.text, lower_case)
    if generated == plain:
        return word.text
    if not generated or len(plain) != len(word.text):
        return None
    if (start := plain.find(generated)) >= 0:
        end = start + len(generated)
        cuts_start = start > 0 and plain[start - 1 : start + 1].isalpha()
        cuts_end = end < len(plain) and plain[end - 1 : end + 1].isalpha()
        return None if cuts_start or cuts_end else word.text[start:end]
    before, found, after = generated.partition(plain)
    return before + word.text + after if found and not any(map(str.isalnum, before + after)) else None


def trace_answer(
    prediction: Prediction, scene_ids: list[int], word_ids: list[int], words: Sequence[Word], tokenizer: WordTokenizer
) -> tuple[str, list[Word]]:
    """Decode an answer, with its copied words spelt as the picture has them.

    Args:
        prediction: the generated tokens.
        scene_ids: the scene's subwords.
        word_ids: for each of those, its word's index in `words`.
        words: the scene's words.
        tokenizer: that both were encoded with.

    Returns:
        The answer's text, and the words of the picture that it copies.
    """
    positions = align(prediction.ids, scene_ids, prediction.alignment_costs)
    answer: list[Traced] = []
    for start, end in tokenizer.word_spans(prediction.ids):
        ids = prediction.ids[start:end]
        spelling, source = tokenizer.decode_word(ids), None
        for index in dict.fromkeys(word_ids[position] for position in positions[start:end] if position >= 0):
            word = words[index]
            # Equal ids also cover a word with letters that the tokenizer does not know.
            is_whole_word = tokenizer.encode_word(word.text) == ids
            if in_picture := word.text if is_whole_word else _as_in_picture(spelling, word, tokenizer.lower_case):
                spelling, source = in_picture, word
                break
        if spelling:
            answer.append((spelling, source))
    answer = _without_stray_separators(answer)
    return " ".join(spelling for spelling, _ in answer), [word for _, word in answer if word is not None]
