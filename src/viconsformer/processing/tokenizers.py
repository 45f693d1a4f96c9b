"""Making tokenizers from training text, and wrapping any tokenizer for transformers."""

import string
from collections.abc import Iterable
from typing import Any

from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, processors, trainers
from transformers import TokenizersBackend

PAD, EOS, UNKNOWN = SPECIAL_TOKENS = ["<pad>", "</s>", "<unk>"]
# Each role's usual spelling, then BERT's.
_SPELLINGS = {
    "pad_token": (PAD, "[PAD]"),
    "eos_token": (EOS, "[SEP]"),
    "unk_token": (UNKNOWN, "[UNK]"),
    "bos_token": ("<s>", "[CLS]"),
}


def special_token(tokenizer: Tokenizer, role: str) -> str | None:
    """Return how `tokenizer` spells its `pad_token`, `eos_token`, `unk_token` or `bos_token`, if it has that one."""
    spellings = _SPELLINGS[role][::-1] if isinstance(tokenizer.model, models.WordPiece) else _SPELLINGS[role]
    return next((token for token in spellings if tokenizer.token_to_id(token) is not None), None)


def special_token_id(tokenizer: Tokenizer, role: str) -> Any:
    """Return the id of `special_token`, or `None`."""
    token = special_token(tokenizer, role)
    return None if token is None else tokenizer.token_to_id(token)


def _wrap(tokenizer: Tokenizer) -> TokenizersBackend:
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokens = {role: special_token(tokenizer, role) for role in ("pad_token", "eos_token", "unk_token")}
    return TokenizersBackend(tokenizer_object=tokenizer, clean_up_tokenization_spaces=False, **tokens)


def wrap_subword_tokenizer(tokenizer: Tokenizer) -> TokenizersBackend:
    """Return `tokenizer` as a transformers tokenizer, which ends each text with the EOS token."""
    eos = str(special_token(tokenizer, "eos_token"))
    tokenizer.post_processor = processors.TemplateProcessing(
        single=f"$A {eos}", special_tokens=[(eos, tokenizer.token_to_id(eos))]
    )
    return _wrap(tokenizer)


def train_subword_tokenizer(texts: Iterable[str], vocab_size: int) -> TokenizersBackend:
    """Learn a byte-level BPE, which can spell anything. Digits stay single, so that any number is copied alike.

    Args:
        texts: the normalised training text.
        vocab_size: the most subwords to learn.

    Returns:
        The tokenizer.
    """
    tokenizer = Tokenizer(models.BPE())
    tokenizer.normalizer = normalizers.Prepend(" ")
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.Sequence([decoders.ByteLevel(), decoders.Strip(" ", left=1)])
    trainer = trainers.BpeTrainer(
        vocab_size=vocab_size,
        min_frequency=2,
        special_tokens=SPECIAL_TOKENS,
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    spaced_digits = str.maketrans({digit: f"{digit} " for digit in string.digits})
    tokenizer.train_from_iterator((text.translate(spaced_digits) for text in texts), trainer)
    return wrap_subword_tokenizer(tokenizer)


def whole_word_tokenizer(words: Iterable[str]) -> TokenizersBackend:
    """Return a tokenizer with one id for each of `words`, in the order given, after the special tokens."""
    words = dict.fromkeys([*SPECIAL_TOKENS, *words])
    tokenizer = Tokenizer(models.WordLevel({word: index for index, word in enumerate(words)}, unk_token=UNKNOWN))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    return _wrap(tokenizer)
