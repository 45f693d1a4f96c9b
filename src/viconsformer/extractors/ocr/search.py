"""From a line's frames to its words: CTC beam search with a language model."""

import heapq
from collections.abc import Callable
from itertools import groupby
from math import exp, log1p
from typing import NamedTuple

import numpy as np

from .alphabet import ALPHABET, BLANK, CASELESS, FOLD_CASE
from .language_model import LanguageModel

_BEAM_SIZE, _BEAM_SPREAD = 12, 9.0
_LEAST_PROBABILITY, _MOST_CHOICES = 2e-4, 8  # of the characters tried in a frame
_LANGUAGE_WEIGHT = 0.8
_WORD_BONUS = 6.0  # about what a usual word costs, so that the model neither drops words nor glues them together
_SYMBOL_COST = 1.0
_ODD_CASE_COST = 5.0  # of spelling a word like "McDonald"

_INDEX = {character: index for index, character in enumerate(ALPHABET)}


class ReadWord(NamedTuple):
    text: str
    frames: list[int]  # where each character was seen
    confidence: float


class _Path(NamedTuple):
    seen: float  # log-probability by the picture
    expected: float  # weighted score of the finished words by the language model
    previous: str  # the last finished word
    word: str  # the letters since
    frames: tuple[int, ...]


def _word_score(path: _Path, language: LanguageModel) -> float:
    return _LANGUAGE_WEIGHT * (language.score(path.previous, path.word) + _WORD_BONUS) if path.word else 0.0


def _extended(path: _Path, character: str, frame: int, seen: float, language: LanguageModel) -> _Path:
    frames = (*path.frames, frame)
    if character.isalpha():
        return _Path(seen, path.expected, path.previous, path.word + character, frames)
    expected = path.expected + _word_score(path, language)
    if character == " ":
        return _Path(seen, expected, path.word, "", frames)
    return _Path(seen, expected - _LANGUAGE_WEIGHT * _SYMBOL_COST, "", "", frames)


def _merged(first: _Path, second: _Path) -> _Path:
    if first.seen < second.seen:
        first, second = second, first
    return _Path(first.seen + log1p(exp(second.seen - first.seen)), *first[1:])


def _search(caseless: np.ndarray, language: LanguageModel, previous: str) -> tuple[str, tuple[int, ...]]:
    """The best lower-case text and the frame at which each of its characters starts."""

    def promise(entry: tuple[tuple[str, int], _Path]) -> float:
        path = entry[1]
        unfinished = _LANGUAGE_WEIGHT * (language.outlook(path.word) + _WORD_BONUS) if path.word else 0.0
        return path.seen + path.expected + unfinished

    choices = np.argsort(-caseless, axis=1)[:, :_MOST_CHOICES]
    chances = np.take_along_axis(caseless, choices, axis=1)
    counts = (chances >= _LEAST_PROBABILITY).sum(axis=1).tolist()
    beam = {("", BLANK): _Path(0.0, 0.0, previous, "", ())}  # keyed by the text and the last frame's character
    for frame, (indices, scores) in enumerate(zip(choices.tolist(), np.log(chances + 1e-12).tolist(), strict=True)):
        following: dict[tuple[str, int], _Path] = {}
        for (text, last), path in beam.items():
            for index, score in zip(indices[: counts[frame]], scores, strict=False):
                character = CASELESS[index]
                if index in (BLANK, last) or (character == " " and text[-1:] in ("", " ")):
                    key, new = (text, index), _Path(path.seen + score, *path[1:])
                else:
                    key, new = (text + character, index), _extended(path, character, frame, path.seen + score, language)
                following[key] = _merged(following[key], new) if key in following else new
        best = heapq.nlargest(_BEAM_SIZE, ((promise(entry), entry) for entry in following.items()))
        beam = dict(entry for score, entry in best if score > best[0][0] - _BEAM_SPREAD)
    endings: dict[str, _Path] = {}
    for (text, _), path in beam.items():
        endings[text] = _merged(endings[text], path) if text in endings else path
    text, path = max(endings.items(), key=lambda end: end[1].seen + end[1].expected + _word_score(end[1], language))
    return text, path.frames


def _with_case(letters: str, probabilities: np.ndarray) -> str:
    """Spell lower-case `letters` in the case that their frames' `probabilities` (letters, alphabet) suggest."""

    def likelihood(spelling: str) -> float:
        return float(np.log(probabilities[range(len(spelling)), [_INDEX[each] for each in spelling]] + 1e-9).sum())

    usual = max(letters, letters.capitalize(), letters.upper(), key=likelihood)
    as_seen = "".join(
        max(letter, letter.upper(), key=lambda each: row[_INDEX[each]])
        for letter, row in zip(letters, probabilities, strict=True)
    )
    return as_seen if likelihood(as_seen) - likelihood(usual) > _ODD_CASE_COST else usual


def _runs(text: str, kind: Callable[[str], bool]) -> list[slice]:
    """The stretches of `text` whose characters are all of `kind`."""
    groups = [list(group) for wanted, group in groupby(range(len(text)), lambda at: kind(text[at])) if wanted]
    return [slice(group[0], group[-1] + 1) for group in groups]


def read_words(probabilities: np.ndarray, language: LanguageModel, previous: str = "") -> list[ReadWord]:
    """Decode one line's `probabilities` (frames, alphabet). `previous` is the lower-case word before the line."""
    caseless = probabilities @ FOLD_CASE
    text, starts = _search(caseless, language, previous)
    indices = [CASELESS.index(character) for character in text]
    ends = (*starts[1:], len(caseless))
    peaks = [start + int(caseless[start:end, i].argmax()) for start, end, i in zip(starts, ends, indices, strict=False)]
    chances = caseless[peaks, indices]
    for run in _runs(text, str.isalpha):
        text = text[: run.start] + _with_case(text[run], probabilities[peaks[run]]) + text[run.stop :]
    return [
        ReadWord(text[run], peaks[run], min(float(np.exp(np.log(chances[run]).mean())), 1.0))
        for run in _runs(text, lambda character: character != " ")
    ]
