"""Changing a pretrained tokenizer's vocabulary: adding the letters that it lacks, and trimming other languages."""

import json
import re
import string
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer, decoders
from tokenizers.pre_tokenizers import ByteLevel

from ..core.text import ACCENTED_LETTERS, normalize, strip_accents
from .pretrained_tokenizers import BYTE_PIECES
from .subwords import WordMarks
from .tokenizers import special_token_id

_ALPHABET = frozenset(ACCENTED_LETTERS + string.ascii_letters + string.digits + string.punctuation)
# A Vietnamese syllable without its diacritics, or the start or the end of one.
_SYLLABLE_PART = re.compile(r"(?:ngh?|[cgkntp]h|gi|qu|tr|[bcdghklmnpqrstvx])?[aeiouy]{0,3}(?:ch|n[gh]|[cmnpt])?")
# A multilingual vocabulary does not say which of its pieces are English, so the usual words of signs are listed.
_ENGLISH_WORDS = Path(__file__).with_name("english_words.txt")
_OTHER_ASCII_PIECES = 8000  # the first so many, since vocabularies are in order of frequency
_BYTE_SCORE = -1000.0  # so that text is never split into what only looks like a byte's piece


def with_letters(tokenizer: Tokenizer, texts: Iterable[str]) -> tuple[Tokenizer, list[str]]:
    """Let a tokenizer spell ASCII, Vietnamese and some more text.

    The letters join the model's own vocabulary, because `add_tokens` would split words around them.

    Args:
        tokenizer: which is left as it is.
        texts: the training text.

    Returns:
        The new tokenizer, in which every old token keeps its id, and the pieces that it gained.
    """
    cased = (normalize(text, lower_case) for text in texts for lower_case in (True, False))
    letters = sorted(_ALPHABET.union(*cased) - {" "})
    tokenizer.no_padding()
    marks = WordMarks.of(tokenizer)
    if any(marks):
        forms = (form for letter in letters for form in (letter, marks.continuation + letter + marks.ending))
        missing = [piece for piece in forms if tokenizer.token_to_id(piece) is None]
    else:
        unknown = special_token_id(tokenizer, "unk_token")
        # Doubled, a letter stands both at the start of a word and inside it.
        missing = [letter for letter in letters if unknown in tokenizer.encode(2 * letter).ids]
    state = json.loads(tokenizer.to_str())
    vocabulary = state["model"]["vocab"]
    # Added tokens that follow the vocabulary join it first, or the letters would take their ids.
    pieces = [token["content"] for token in state["added_tokens"] if token["id"] >= len(vocabulary)] + missing
    if isinstance(vocabulary, dict):
        vocabulary.update({piece: index for index, piece in enumerate(pieces, start=len(vocabulary))})
    else:
        lowest_score = min(score for _, score in vocabulary)
        vocabulary.extend([piece, lowest_score] for piece in pieces)
    return Tokenizer.from_str(json.dumps(state)), missing


def _needed_ids(tokenizer: Tokenizer, texts: Iterable[str], lower_case: bool) -> set[int]:
    """The tokens of `texts`, those of Vietnamese, the commonest of English, and whatever spells the rest."""
    english = _ENGLISH_WORDS.read_text(encoding="utf-8")
    texts = [*texts, english, english.title(), english.upper()]
    words = {word for text in texts for word in normalize(text, lower_case).split()}
    encodings = tokenizer.encode_batch(sorted(words), add_special_tokens=False)
    needed = {index for encoding in encodings for index in encoding.ids}
    needed.update(tokenizer.get_added_tokens_decoder())
    marks, is_byte_level = WordMarks.of(tokenizer), isinstance(tokenizer.pre_tokenizer, ByteLevel)
    letters_of_texts = _ALPHABET.union(*words)
    ascii_pieces = 0
    for piece, index in sorted(tokenizer.get_vocab().items(), key=lambda entry: entry[1]):
        letters = tokenizer.decode([index]).strip() if is_byte_level else marks.bare(piece)
        is_one_byte = len(piece) == 1 if is_byte_level else piece in BYTE_PIECES
        # BERT and PhoBERT have no bytes to spell with, so they keep all their single letters.
        is_needed_letter = letters in letters_of_texts or (len(letters) == 1 and any(marks))
        if is_one_byte or is_needed_letter or not letters:
            needed.add(index)
        elif not _ALPHABET.issuperset(letters) or (lower_case and letters != letters.lower()):
            continue
        elif _SYLLABLE_PART.fullmatch(strip_accents(letters).lower()):
            needed.add(index)
        elif letters.isascii() and ascii_pieces < _OTHER_ASCII_PIECES:
            needed.add(index)
            ascii_pieces += 1
    return needed


def _keep_merges(model: dict[str, Any], needed: set[int]) -> None:
    """A BPE builds each piece from two others, which are then needed too."""
    ids = model["vocab"]
    for first, second in sorted(model["merges"], key=lambda merge: len("".join(merge)), reverse=True):
        if ids[first + second] in needed:
            needed.update((ids[first], ids[second]))
    model["merges"] = [merge for merge in model["merges"] if ids["".join(merge)] in needed]


def trimmed(tokenizer: Tokenizer, texts: Iterable[str], lower_case: bool = True) -> tuple[Tokenizer, list[int]]:
    """Cut a multilingual vocabulary down to what Vietnamese, English and the training text need.

    Args:
        tokenizer: from `with_letters`. It is left as it is.
        texts: the training text, which is split into the same pieces afterwards.
        lower_case: the model reads lower case, so pieces with capitals can go.

    Returns:
        The new tokenizer, and the old id of each of its tokens. A SentencePiece vocabulary also gains a token for each
        byte, after those, with which it spells any other script.
    """
    needed = _needed_ids(tokenizer, texts, lower_case)
    state = json.loads(tokenizer.to_str())
    model = state["model"]
    is_unigram = model["type"] == "Unigram"
    if is_unigram:
        needed.add(model["unk_id"])
    for role in ("pad_token", "eos_token", "unk_token", "bos_token"):
        if (index := special_token_id(tokenizer, role)) is not None:
            needed.add(index)
    if model["type"] == "BPE":
        _keep_merges(model, needed)
    old_ids = sorted(needed)
    new_ids = {old: new for new, old in enumerate(old_ids)}
    for token in state["added_tokens"]:
        token["id"] = new_ids[token["id"]]
    state["post_processor"] = None  # it names old ids
    if not is_unigram:
        model["vocab"] = {piece: new_ids[old] for piece, old in model["vocab"].items() if old in new_ids}
        return Tokenizer.from_str(json.dumps(state)), old_ids

    model["vocab"] = [model["vocab"][old] for old in old_ids]
    model["vocab"] += [[piece, _BYTE_SCORE] for piece in BYTE_PIECES if tokenizer.token_to_id(piece) is None]
    model["unk_id"], model["byte_fallback"] = new_ids[model["unk_id"]], True
    smaller = Tokenizer.from_str(json.dumps(state))
    smaller.decoder = decoders.Sequence(
        [decoders.Replace("▁", " "), decoders.ByteFallback(), decoders.Fuse(), decoders.Strip(" ", left=1)]
    )
    return smaller, old_ids
