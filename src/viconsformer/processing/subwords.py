"""Encoding text one word at a time, so that a word has the same ids in a scene and in an answer."""

from itertools import pairwise
from typing import NamedTuple

from tokenizers import Tokenizer
from tokenizers.models import WordPiece
from tokenizers.pre_tokenizers import ByteLevel
from transformers import TokenizersBackend

from ..core.text import normalize

_CACHED_WORDS = 200_000
_SPACES = ("▁", "Ġ", "<0x20>")  # as SentencePiece, byte-level BPE and ByT5 write the one that starts a word


class WordMarks(NamedTuple):
    """How a vocabulary shows the borders of words. With neither mark, a word's first piece starts with a space."""

    continuation: str = ""  # before each piece but the first, as BERT's "##"
    ending: str = ""  # after the last piece, as in PhoBERT's BPE

    @classmethod
    def of(cls, tokenizer: Tokenizer) -> "WordMarks":
        """Return the marks that `tokenizer` uses."""
        if isinstance(tokenizer.model, WordPiece):
            return cls(continuation=tokenizer.model.continuing_subword_prefix)
        return cls(ending=getattr(tokenizer.model, "end_of_word_suffix", None) or "")

    def bare(self, piece: str) -> str:
        """Return the letters of `piece`, without any mark of a word's border."""
        return piece.removeprefix(self.continuation or "▁").removesuffix(self.ending)


class WordTokenizer:
    """Turns words into subword ids, and finds the words in a run of ids.

    Args:
        tokenizer: the model's.
        lower_case: fold the words' case first.
    """

    def __init__(self, tokenizer: TokenizersBackend, lower_case: bool) -> None:
        self.backend = tokenizer.backend_tokenizer
        self.lower_case = lower_case
        self.marks = WordMarks.of(self.backend)
        self.unk_token_id: int = tokenizer.unk_token_id
        self.eos_token_id: int = tokenizer.eos_token_id  # the tokenizer looks it up slowly each time
        added = self.backend.get_added_tokens_decoder()
        self.special_tokens = {index: token.content for index, token in added.items() if token.special}
        self.cache: dict[str, list[int]] = {}

    def encode_word(self, word: str) -> list[int]:
        """Return the subword ids of one `word`, of which there is at least one."""
        ids = self.cache.get(word)
        if ids is None:
            if len(self.cache) >= _CACHED_WORDS:
                self.cache.clear()
            ids = self.cache[word] = self._encode(normalize(word, self.lower_case))
        return ids

    def encode(self, text: str) -> list[int]:
        """Return the subword ids of `text`, with no special tokens."""
        return [index for word in normalize(text, self.lower_case).split() for index in self.encode_word(word)]

    def decode_word(self, ids: list[int]) -> str:
        """Return the word that `ids` spell, without any special tokens among them."""
        return str(self.backend.decode(ids).strip())

    def word_spans(self, ids: list[int]) -> list[tuple[int, int]]:
        """Return where each word of `ids` starts and ends."""
        pieces = [self.backend.id_to_token(index) or "" for index in ids]
        if self.marks.continuation:
            starts = [at for at, piece in enumerate(pieces) if not piece.startswith(self.marks.continuation)]
        elif self.marks.ending:
            starts = [at + 1 for at, piece in enumerate(pieces) if piece.endswith(self.marks.ending)]
        else:
            starts = [at for at, piece in enumerate(pieces) if piece.startswith(_SPACES)]
        return list(pairwise(sorted({0, *starts, len(ids)})))

    def _encode(self, word: str) -> list[int]:
        ids = self._ids(word)
        # "</s>" on a sign is text, and so is "##". Letter by letter, no special token or mark can form.
        spells_special_token = any(self.special_tokens[index] in word for index in ids if index in self.special_tokens)
        if spells_special_token or any(mark and mark in word for mark in self.marks):
            ids = self._letter_by_letter(word)
        elif self.marks.ending and ids[-1:] == [self.unk_token_id]:
            ids.append(self.backend.token_to_id(self.marks.ending))  # or the next word would join this one
        return ids or [self.unk_token_id]

    def _letter_by_letter(self, word: str) -> list[int]:
        if any(self.marks):
            pieces = [word[0], *(self.marks.continuation + letter for letter in word[1:])]
            pieces[-1] += self.marks.ending
            ids = map(self.backend.token_to_id, pieces)
            return [self.unk_token_id if index is None else index for index in ids]
        return self._ids(word[0]) + [index for letter in word[1:] for index in self._inner_letter(letter)]

    def _inner_letter(self, letter: str) -> list[int]:
        pieces = [letter]
        if isinstance(self.backend.pre_tokenizer, ByteLevel):
            pieces = [piece for piece, _ in self.backend.pre_tokenizer.pre_tokenize_str(letter)]
        return [token.id for piece in pieces for token in self.backend.model.tokenize(piece)]

    def _ids(self, text: str) -> list[int]:
        return list(self.backend.encode(text, add_special_tokens=False).ids)
