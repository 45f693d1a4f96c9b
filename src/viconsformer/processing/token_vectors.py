"""Vectors of a question's tokens that depend on their context, in place of a table of word vectors."""

import zipfile
from functools import lru_cache
from typing import Any

import numpy as np

from ..core.errors import InputError
from ..core.question import question_words

_QUESTIONS_REMEMBERED = 16_000


def _key(question: str) -> str:
    return " ".join(question_words(question))


class _FromFile:
    def __init__(self, path: str) -> None:
        try:
            with np.load(path, allow_pickle=False) as file:
                self.table = {_key(question): file[question].astype(np.float32) for question in file}
        except (OSError, ValueError, TypeError, EOFError, zipfile.BadZipFile) as error:
            raise InputError(f"{path}: cannot be read ({error}). Write it with numpy.savez.") from error
        widths = {vectors.shape[1] if vectors.ndim == 2 and len(vectors) else 0 for vectors in self.table.values()}
        if len(widths) != 1 or 0 in widths:
            raise InputError(f"{path}: give each question a (tokens, width) array, all of one width.")
        self.path, self.size = path, widths.pop()

    def check(self, question: str) -> None:
        if _key(question) not in self.table:
            raise InputError(f"{self.path} has no vectors for {question!r}. Add them, under that question.")

    def __call__(self, question: str) -> np.ndarray:
        self.check(question)
        return self.table[_key(question)]


class _FromEncoder:
    def __init__(self, name: str) -> None:
        from transformers import AutoModel, AutoTokenizer

        try:
            self.tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            self.encoder = AutoModel.from_pretrained(name, trust_remote_code=False)
        except (OSError, ValueError) as error:
            raise InputError(f"{name}: no .npz file, and no encoder of that name could be loaded.") from error
        if self.encoder.config.is_encoder_decoder:
            self.encoder = self.encoder.get_encoder()
        self.size = self.encoder.requires_grad_(False).config.hidden_size
        self._encode = lru_cache(_QUESTIONS_REMEMBERED)(self._run)

    def _run(self, text: str) -> np.ndarray:
        inputs = self.tokenizer(text, truncation=True, split_special_tokens=True, return_tensors="pt")
        return self.encoder(inputs["input_ids"]).last_hidden_state[0].float().numpy()

    def check(self, question: str) -> None:
        """An encoder reads any question."""

    def __call__(self, question: str) -> np.ndarray:
        return self._encode(_key(question))


@lru_cache(maxsize=2)
def open_token_vectors(source: str) -> Any:
    """Open an `.npz` file or a Hub encoder, as a function from a question to its (tokens, `size`) vectors."""
    return _FromFile(source) if source.lower().endswith(".npz") else _FromEncoder(source)
