"""The binary files of word2vec and fastText. They hold gigabytes, so they are read in one pass and never whole."""

import struct
from collections.abc import Iterator
from io import BufferedReader
from typing import Any

import numpy as np

FASTTEXT_MAGIC = struct.pack("<i", 793712314)

_VALUE = np.dtype("<f4")
_MOST_WIDTH = 100_000  # a damaged header would otherwise ask for any amount of memory


def _read_bytes(file: BufferedReader, count: int) -> bytes:
    content = file.read(count)
    if len(content) < count:
        raise EOFError("it ends too early")
    return content


def _read_fields(file: BufferedReader, layout: str) -> tuple[Any, ...]:
    return struct.unpack(layout, _read_bytes(file, struct.calcsize(layout)))


def _read_word(file: BufferedReader, end: bytes) -> str:
    word = bytearray()
    while (byte := _read_bytes(file, 1)) != end:
        word += byte
    return word.decode(errors="replace")  # word2vec cuts a long word, even inside a letter


def _read_vector(file: BufferedReader, width: int) -> np.ndarray:
    if not 0 < width <= _MOST_WIDTH:
        raise ValueError(f"its header gives a vector {width} values")
    return np.frombuffer(_read_bytes(file, width * _VALUE.itemsize), dtype=_VALUE)


def word2vec_vectors(file: BufferedReader) -> Iterator[tuple[str, np.ndarray]]:
    """Yield each word of a binary word2vec file with its vector."""
    count, width = map(int, file.readline(100).split())
    for _ in range(count):
        word = _read_word(file, end=b" ").lstrip("\n")  # some writers end a vector with a new line
        yield word, _read_vector(file, width)


def _fasttext_hash(ngram: str) -> int:
    """32-bit FNV-1a, except that fastText reads each byte as signed."""
    value = 2166136261
    for byte in memoryview(ngram.encode()).cast("b"):
        value = (value ^ byte) * 16777619 % 2**32
    return value


def _ngrams(word: str, shortest: int, longest: int) -> Iterator[str]:
    marked = f"<{word}>"
    for length in range(max(shortest, 1), min(longest, len(marked)) + 1):
        letters = word if length == 1 else marked  # a mark alone is no n-gram
        yield from (letters[start : start + length] for start in range(len(letters) - length + 1))


def _read_dictionary(file: BufferedReader, wanted: set[str]) -> tuple[int, dict[str, int]]:
    """Return the number of words, and the row of each wanted one that is among them."""
    entry_count, word_count, _labels, _tokens, pruned_count = _read_fields(file, "<3i2q")
    rows = {}
    for row in range(entry_count):
        word = _read_word(file, end=b"\0")
        _read_fields(file, "<qb")  # its frequency, and whether it is a label
        if word in wanted and row < word_count:
            rows[word] = row
    # Only quantising prunes a dictionary. Otherwise the next byte says whether the vectors are quantised.
    if pruned_count >= 0 or _read_fields(file, "<?")[0]:
        raise NotImplementedError("a quantised fastText model cannot be read")
    return word_count, rows


def _read_rows(file: BufferedReader, rows: set[int]) -> dict[int, np.ndarray]:
    """Return some rows of the matrix that starts here, and go to its end."""
    height, width = _read_fields(file, "<2Q")
    if not 0 < height < 2**32 or width > _MOST_WIDTH or max(rows, default=0) >= height:
        raise ValueError(f"its header does not suit a matrix of {height} rows and {width} columns")
    start, vectors = file.tell(), {}
    for row in sorted(rows | {height - 1}):  # the last row shows that the matrix is whole
        file.seek(start + row * width * _VALUE.itemsize)
        vectors[row] = _read_vector(file, width)
    return vectors


def fasttext_vectors(file: BufferedReader, wanted: set[str]) -> Iterator[tuple[str, np.ndarray]]:
    """Yield the `wanted` words with their vectors: the mean of a word's own row and those of its n-grams.

    A syllable that the model has not seen gets a vector from its n-grams alone. An unseen compound gets none.
    """
    # Skipped: the magic number, the version and eight settings before these three, and two settings after them.
    bucket_count, shortest, longest = _read_fields(file, "<40x3i12x")
    word_count, own_rows = _read_dictionary(file, wanted)

    rows_of: dict[str, list[int]] = {}
    for word in wanted:
        rows = [own_rows[word]] if word in own_rows else []
        if bucket_count > 0 and (rows or "_" not in word):
            rows += [word_count + _fasttext_hash(ngram) % bucket_count for ngram in _ngrams(word, shortest, longest)]
        if rows:
            rows_of[word] = rows

    vectors = _read_rows(file, {row for rows in rows_of.values() for row in rows})
    _read_fields(file, "<?")  # whether the output matrix is quantised
    _read_rows(file, set())  # the output matrix is not used, but a download that broke off ends in it
    for word, rows in rows_of.items():
        yield word, np.mean([vectors[row] for row in rows], axis=0)
