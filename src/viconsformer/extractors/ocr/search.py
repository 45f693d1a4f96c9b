"""From a line's frames to its words: CTC beam search with a language model."""

from collections.abc import Callable
from itertools import groupby
from math import exp, inf, log1p
from typing import NamedTuple

import numpy as np

from .alphabet import ALPHABET, BLANK, CASELESS, FOLD_CASE, FOLD_MARKS
from .language_model import LanguageModel

_BEAM_SIZE, _BEAM_SPREAD = 12, 8.5
_LEAST_PROBABILITY, _MOST_CHOICES = 2e-4, 10  # of the characters tried in a frame
_LANGUAGE_WEIGHT = 0.9
_WORD_BONUS = 6.0  # about what a usual word costs, so that the model neither drops words nor glues them together
_SYMBOL_COST = 0.8
_ODD_CASE_COST = 5.0  # of spelling a word like "McDonald"
_FEWEST_BARE_LETTERS = 10  # in Vietnamese, so many letters without a mark mean that none was printed

_MARKED = FOLD_MARKS.diagonal() == 0
_LETTERS = np.array([character.isalpha() for character in CASELESS])
_INDEX = {character: index for index, character in enumerate(ALPHABET)}


class ReadWord(NamedTuple):
    """A word that the search found in a line."""

    text: str
    frames: list[int]  # where each character was seen
    confidence: float


# A path through the frames is a plain tuple, since the search makes thousands for each line. It holds:
# - its log-probability by the picture;
# - the language model's weighted score of its finished words, and that score with a guess at the unfinished one;
# - its last finished word, and the letters since;
# - the frame at which each of its characters starts.
_Path = tuple[float, float, float, str, str, tuple[int, ...]]
_Beam = dict[tuple[str, int], _Path]  # keyed by the text and the last frame's character


def _word_score(previous: str, word: str, language: LanguageModel) -> float:
    return _LANGUAGE_WEIGHT * (language.score(previous, word) + _WORD_BONUS) if word else 0.0


def _merged(first: _Path, second: _Path) -> _Path:
    if first[0] < second[0]:
        first, second = second, first
    return (first[0] + log1p(exp(second[0] - first[0])), *first[1:])


def _promise(entry: tuple[tuple[str, int], _Path]) -> float:
    return entry[1][0] + entry[1][2]


def _advanced(beam: _Beam, frame: int, choices: list[tuple[int, float]], language: LanguageModel) -> _Beam:
    """Extend each path, the best first, by this frame's likeliest characters, and keep the most promising."""
    following: _Beam = {}
    floor = -inf
    for (text, last), (seen, finished, expected, previous, word, frames) in beam.items():
        for index, score in choices:
            if seen + score + expected < floor:
                break
            character = CASELESS[index]
            if index in (BLANK, last) or (character == " " and text[-1:] in ("", " ")):
                character, path = "", (seen + score, finished, expected, previous, word, frames)
            elif character.isalpha():
                guess = _LANGUAGE_WEIGHT * (language.outlook(previous, word + character) + _WORD_BONUS)
                path = (seen + score, finished, finished + guess, previous, word + character, (*frames, frame))
            else:
                total = finished + _word_score(previous, word, language) - (character != " ") * _SYMBOL_COST
                path = (seen + score, total, total, word if character == " " else "", "", (*frames, frame))
            promise = path[0] + path[2]
            if promise >= floor:
                floor = max(floor, promise - _BEAM_SPREAD)
                key = (text + character, index)
                following[key] = _merged(following[key], path) if key in following else path
    best = sorted(following.items(), key=_promise, reverse=True)[:_BEAM_SIZE]
    return dict(entry for entry in best if _promise(entry) >= floor)


def _search(caseless: np.ndarray, language: LanguageModel, previous: str) -> tuple[str, tuple[int, ...]]:
    """The best lower-case text and the frame at which each of its characters starts."""
    likeliest = np.argsort(-caseless, axis=1)[:, :_MOST_CHOICES]
    chances = np.take_along_axis(caseless, likeliest, axis=1)
    counts = (chances >= _LEAST_PROBABILITY).sum(axis=1).tolist()
    beam: _Beam = {("", BLANK): (0.0, 0.0, 0.0, previous, "", ())}
    last_sure = None
    for frame, (indices, scores) in enumerate(zip(likeliest.tolist(), np.log(chances + 1e-12).tolist(), strict=True)):
        sure = indices[0] if counts[frame] == 1 else None
        if sure is None or sure != last_sure:  # a sure frame that repeats the one before it changes no path
            beam = _advanced(beam, frame, list(zip(indices[: counts[frame]], scores, strict=False)), language)
        last_sure = sure
    endings: dict[str, _Path] = {}
    for (text, _), path in beam.items():
        endings[text] = _merged(endings[text], path) if text in endings else path

    def final_score(text: str) -> float:
        seen, finished, _, previous, word, _ = endings[text]
        return seen + finished + _word_score(previous, word, language)

    best = max(endings, key=final_score)
    return best, endings[best][-1]


def _is_printed_bare(caseless: np.ndarray) -> bool:
    """Whether a line was printed without marks, as by many tills. The language model must not add any."""
    letters = _LETTERS[caseless.argmax(axis=1)].sum()
    return bool(letters >= _FEWEST_BARE_LETTERS and caseless[:, _MARKED].sum(axis=1).max() < 0.5)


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
    if _is_printed_bare(caseless):
        caseless = caseless @ FOLD_MARKS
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
