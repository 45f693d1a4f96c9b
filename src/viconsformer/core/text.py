"""The one normaliser for Vietnamese text. Checkpoints depend on it: a change needs a new format version."""

import re
import unicodedata
from collections.abc import Iterator

_TONES = "\u0300\u0301\u0303\u0309\u0323"  # grave, acute, tilde, hook above, dot below


def _with_tone(vowel: str, tone: str) -> str:
    return unicodedata.normalize("NFC", vowel + tone)


_LOWER_LETTERS = "đăâêôơư" + "".join(_with_tone(vowel, tone) for vowel in "aăâeêioôơuưy" for tone in _TONES)
ACCENTED_LETTERS = _LOWER_LETTERS + _LOWER_LETTERS.upper()
LONGEST_WORD = 4  # in syllables

_SYLLABLE_OR_MARK = re.compile(r"\w+|[^\w\s]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff\ud800-\udfff]")
_LOOK_ALIKES = str.maketrans("Ðð‘’“”", "Đđ''\"\"")
_TONE_ON_FIRST_VOWEL = {
    first + _with_tone(second, tone): _with_tone(first, tone) + second
    for pair in ("oa", "oe", "uy")
    for first in (pair[0], pair[0].upper())
    for second in (pair[1], pair[1].upper())
    for tone in _TONES
}
# Only open syllables have two spellings (hoà, hòa; but hoàn), and the u of "qu" is no vowel (quý).
_TONE_ON_SECOND_VOWEL = re.compile(rf"(?<![qQ])(?:{'|'.join(_TONE_ON_FIRST_VOWEL)})(?![^\W\d_])")


def split_words(text: str) -> list[str]:
    """Split at spaces into composed (NFC) words, spelt as they were written."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split()


def normalize(text: str, lower_case: bool = True) -> str:
    """Give every way of typing the same Vietnamese text one spelling.

    Args:
        text: in any Unicode form.
        lower_case: fold its case too.

    Returns:
        The text with composed letters (NFC), single spaces, and each diacritic on its usual vowel.

    Examples:
        >>> from viconsformer import normalize
        >>> normalize("Khánh  Hoà")
        'khánh hòa'
    """
    text = " ".join(split_words(text.lower() if lower_case else text)).translate(_LOOK_ALIKES)
    return _TONE_ON_SECOND_VOWEL.sub(lambda match: _TONE_ON_FIRST_VOWEL[match[0]], text).replace(" ?", "?")


def strip_accents(text: str) -> str:
    """Return `text` without its diacritics, as people type it without a Vietnamese keyboard."""
    letters = unicodedata.normalize("NFD", text).replace("đ", "d").replace("Đ", "D")
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def syllables(text: str) -> list[str]:
    """The normalised syllables and punctuation marks of `text`."""
    return _SYLLABLE_OR_MARK.findall(normalize(text))


def word_runs(text: str) -> Iterator[str]:
    """Every run of syllables that could be a word, joined by `_` as in word-level vector files."""
    parts = syllables(text)
    for size in range(1, LONGEST_WORD + 1):
        yield from ("_".join(parts[start : start + size]) for start in range(len(parts) - size + 1))
