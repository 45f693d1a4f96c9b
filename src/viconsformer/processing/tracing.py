"""Tracing an answer back to the words of the picture."""

from collections.abc import Sequence

from ..core.alignment import align
from ..core.answer import Prediction
from ..core.scene import Word
from ..core.text import normalize
from .subwords import Speller


def _respelt(written: str, word: Word, lower_case: bool) -> str | None:
    """`written` in the picture's spelling, if it is that word give or take some punctuation or a label."""
    plain = normalize(word.text, lower_case)
    if written == plain:
        return word.text
    if len(plain) != len(word.text):
        return None
    if (start := plain.find(written)) >= 0:
        end = start + len(written)
        cuts_word = (start and plain[start - 1 : start + 1].isalpha()) or (
            end < len(plain) and plain[end - 1 : end + 1].isalpha()
        )
        return None if cuts_word else word.text[start:end]
    before, found, after = written.partition(plain)
    return before + word.text + after if found and not any(map(str.isalnum, before + after)) else None


def trace_answer(
    prediction: Prediction, scene_ids: list[int], word_ids: list[int], words: Sequence[Word], speller: Speller
) -> tuple[str, list[Word]]:
    """Spell the answer, with copied words as the picture has them, and list those words."""
    positions = align(prediction.ids, scene_ids, prediction.doubt)
    spellings, traced = [], []
    for start, end in speller.word_spans(prediction.ids):
        ids = prediction.ids[start:end]
        spelling = written = speller.backend.decode(ids).strip()
        for index in dict.fromkeys(word_ids[position] for position in positions[start:end] if position >= 0):
            word = words[index]
            # Equal ids also cover a word with letters that the tokenizer does not know.
            found = (
                word.text if speller.word(word.text) == ids else written and _respelt(written, word, speller.lower_case)
            )
            if found:
                spelling = found
                traced.append(word)
                break
        spellings.append(spelling)
    return " ".join(filter(None, spellings)), traced
