"""Spelling words as subwords, one word at a time, so that a word has the same ids in a scene and in an answer."""

from itertools import pairwise

from tokenizers.pre_tokenizers import ByteLevel
from transformers import PreTrainedTokenizerFast

from ..core.text import normalize

_CACHED_WORDS = 200_000
_SPACES = ("▁", "Ġ", "<0x20>")  # as SentencePiece, byte-level BPE and ByT5 write one


class Speller:
    def __init__(self, tokenizer: PreTrainedTokenizerFast, lower_case: bool) -> None:
        self.backend, self.lower_case = tokenizer.backend_tokenizer, lower_case
        self.unknown_id: int = tokenizer.unk_token_id
        self.end_id: int = tokenizer.eos_token_id  # the tokenizer looks it up slowly each time
        self.control_ids = {index for index, token in self.backend.get_added_tokens_decoder().items() if token.special}
        self.cache: dict[str, list[int]] = {}

    def word(self, word: str) -> list[int]:
        ids = self.cache.get(word)
        if ids is None:
            if len(self.cache) >= _CACHED_WORDS:
                self.cache.clear()
            ids = self.cache[word] = self._encode(normalize(word, self.lower_case))
        return ids

    def text(self, text: str) -> list[int]:
        return [index for word in normalize(text, self.lower_case).split() for index in self.word(word)]

    def word_spans(self, ids: list[int]) -> list[tuple[int, int]]:
        """Where each word of `ids` starts and ends."""
        starts = [at for at, index in enumerate(ids) if (self.backend.id_to_token(index) or "").startswith(_SPACES)]
        return list(pairwise(sorted({0, *starts, len(ids)})))

    def _encode(self, word: str) -> list[int]:
        ids: list[int] = self._ids(word)
        if self.control_ids.isdisjoint(ids) or "<" not in word:
            return ids or [self.unknown_id]
        # "</s>" on a sign is text. Letter by letter, no control token can form.
        return self._ids(word[0]) + [index for letter in word[1:] for index in self._inner_letter(letter)]

    def _inner_letter(self, letter: str) -> list[int]:
        pieces = [letter]
        if isinstance(self.backend.pre_tokenizer, ByteLevel):
            pieces = [piece for piece, _ in self.backend.pre_tokenizer.pre_tokenize_str(letter)]
        return [token.id for piece in pieces for token in self.backend.model.tokenize(piece)]

    def _ids(self, text: str) -> list[int]:
        return list(self.backend.encode(text, add_special_tokens=False).ids)
