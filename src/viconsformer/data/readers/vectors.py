"""Pretrained word vectors: fastText, word2vec and PhoW2V files."""

import bz2
import gzip
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from ...core.errors import InputError
from ...core.text import normalize, word_runs
from .binary_vectors import FASTTEXT_MAGIC, fasttext_vectors, word2vec_vectors

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def locate_word_vectors(source: str | Path) -> Path:
    """Return the file of the vectors that `source` names, downloaded if that is a fastText model's Hub id."""
    from huggingface_hub import hf_hub_download

    if Path(source).is_file():
        return Path(source)
    try:
        return Path(hf_hub_download(str(source), "model.bin"))
    except Exception as error:  # the client's errors share no base class across its releases
        raise InputError(
            f"{source}: no such file, and no fastText model of that name could be read from the Hub "
            f"({type(error).__name__}). Give a .vec, .txt or .bin file; or --word_vectors null to learn vectors."
        ) from error


def _parse_line(number: int, line: str, width: int) -> tuple[str, np.ndarray]:
    word, *values = line.rstrip().rsplit(" ", width)
    if len(values) != width:
        raise ValueError(f"line {number} has {len(values)} values, not {width}")
    return word, np.array(values, dtype=np.float32)


def _text_vectors(lines: Iterable[str], wanted: set[str]) -> Iterable[tuple[str, Any]]:
    """Parse only the few wanted of two million words. A word may have a space."""
    width, last_line = 0, None
    for number, line in enumerate(lines, start=1):
        if line.isspace():
            continue
        if not width:
            fields = line.split()
            if len(fields) == 2 and all(map(str.isdigit, fields)):
                width = int(fields[1])
                continue
            width = len(fields) - 1
        last_line = number, line
        if wanted and normalize(line.partition(" ")[0]) in wanted:
            yield _parse_line(number, line, width)
    if last_line is None:
        raise ValueError("it has no vectors")
    _parse_line(*last_line, width)  # a download that broke off ends in part of a line


def _read(path: Path, wanted: set[str]) -> Iterable[tuple[str, Any]]:
    if zipfile.is_zipfile(path):
        raise InputError(f"{path}: a zip file. Unpack it, and give the file inside.")
    opener = _OPENERS.get(path.suffix.lower(), open)
    with opener(path, "rb") as file:
        is_fasttext = file.read(len(FASTTEXT_MAGIC)) == FASTTEXT_MAGIC
    if is_fasttext or ".bin" in path.suffixes:
        with opener(path, "rb") as file:
            yield from fasttext_vectors(file, wanted) if is_fasttext else word2vec_vectors(file)
    else:
        with opener(path, "rt", encoding="utf-8-sig", newline="\n") as file:
            yield from _text_vectors(file, wanted)


def _wanted_vectors(path: Path, wanted: set[str]) -> dict[str, np.ndarray]:
    vectors: dict[str, np.ndarray] = {}
    try:
        for word, vector in _read(path, wanted):
            # Files list common spellings first, but the one that is spelt exactly as ours is the closest.
            if (key := normalize(word)) in wanted and (key not in vectors or key == word):
                vectors[key] = np.array(vector, dtype=np.float32)
    except InputError:
        raise
    except NotImplementedError as error:
        raise InputError(f"{path}: {error}. Give the model's .bin or .vec file.") from error
    except (ValueError, EOFError, zlib.error, gzip.BadGzipFile, lzma.LZMAError) as error:
        raise InputError(f"{path}: not a whole file of word vectors ({error}). Download it again.") from error
    return vectors


@cache
def _read_through(path: Path, size: int, changed_at: int) -> None:
    """The rows of a study share a file of gigabytes, which is read once for as long as it stays the same."""
    _wanted_vectors(path, set())


def check_word_vectors(source: str | Path) -> None:
    """Refuse a file of word vectors that is missing, damaged or cut short. It is read to its end.

    Args:
        source: as for `load_word_vectors`.
    """
    path = locate_word_vectors(source).absolute()
    _read_through(path, path.stat().st_size, path.stat().st_mtime_ns)


def load_word_vectors(source: str | Path, texts: Iterable[str]) -> dict[str, np.ndarray]:
    """Read the pretrained vectors of the words that some texts use.

    Args:
        source: a text file, gzipped or not; a binary word2vec or fastText file; or a fastText model's Hub id.
        texts: such as the training questions.

    Returns:
        A float32 vector for each of their normalised syllables that `source` has, and for each of their words of
        several syllables, such as `con_mèo`.

    Examples:
        >>> from pathlib import Path
        >>> from tempfile import TemporaryDirectory
        >>> from viconsformer import load_word_vectors
        >>> with TemporaryDirectory() as folder:
        ...     file = Path(folder, "words.vec")
        ...     _ = file.write_text("mèo 1 2\\nchó 3 4\\n", encoding="utf-8")
        ...     vectors = load_word_vectors(file, ["Con mèo màu gì?"])
        >>> {word: vector.tolist() for word, vector in vectors.items()}
        {'mèo': [1.0, 2.0]}
    """
    path, wanted = locate_word_vectors(source), {run for text in texts for run in word_runs(text)}
    vectors = _wanted_vectors(path, wanted)
    if not vectors:
        raise InputError(f"{path}: no vector for any word of the questions. Give Vietnamese word vectors.")
    return vectors
