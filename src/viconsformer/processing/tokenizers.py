"""Making tokenizers: from a pretrained T5's files, or from training text."""

import json
import string
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, processors, trainers
from transformers import PreTrainedTokenizerFast
from transformers.convert_slow_tokenizer import import_protobuf
from transformers.tokenization_utils_base import generate_merges
from transformers.utils import cached_file

from ..core.errors import InputError
from ..core.text import ACCENTED_LETTERS, normalize

PAD, END, UNKNOWN = CONTROL_TOKENS = ["<pad>", "</s>", "<unk>"]


def _wrapped(tokenizer: Tokenizer) -> PreTrainedTokenizerFast:
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, pad_token=PAD, eos_token=END, unk_token=UNKNOWN, clean_up_tokenization_spaces=False
    )


def _for_t5(tokenizer: Tokenizer) -> PreTrainedTokenizerFast:
    ending = [(END, tokenizer.token_to_id(END))]
    tokenizer.post_processor = processors.TemplateProcessing(single=f"$A {END}", special_tokens=ending)
    return _wrapped(tokenizer)


def train_subword_tokenizer(texts: Iterable[str], vocab_size: int) -> PreTrainedTokenizerFast:
    """Learn a byte-level BPE, which can spell anything. Digits stay single, so that any number is copied alike."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.normalizer = normalizers.Prepend(" ")
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.Sequence([decoders.ByteLevel(), decoders.Strip(" ", left=1)])
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(
        vocab_size=vocab_size,
        min_frequency=2,
        special_tokens=CONTROL_TOKENS,
        initial_alphabet=alphabet,
        show_progress=False,
    )
    spaced_digits = str.maketrans({digit: f"{digit} " for digit in string.digits})
    tokenizer.train_from_iterator((text.translate(spaced_digits) for text in texts), trainer)
    return _for_t5(tokenizer)


def word_tokenizer(words: Iterable[str]) -> PreTrainedTokenizerFast:
    """One id for each word, in the order given."""
    words = dict.fromkeys([*CONTROL_TOKENS, *words])
    tokenizer = Tokenizer(models.WordLevel({word: index for index, word in enumerate(words)}, unk_token=UNKNOWN))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    return _wrapped(tokenizer)


def _from_sentencepiece(path: Path) -> Tokenizer:
    proto = import_protobuf().ModelProto.FromString(path.read_bytes())
    model: models.Model
    scores = {piece.piece: piece.score for piece in proto.pieces}
    fallback = proto.trainer_spec.byte_fallback
    if proto.trainer_spec.model_type == proto.trainer_spec.BPE:
        vocab = {piece: index for index, piece in enumerate(scores)}
        model = models.BPE(vocab, generate_merges(vocab, scores), unk_token=UNKNOWN, byte_fallback=fallback)
    else:
        model = models.Unigram(list(scores.items()), proto.trainer_spec.unk_id, fallback)
    tokenizer = Tokenizer(model)
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.decoder = decoders.Sequence([decoders.Metaspace(), decoders.ByteFallback()])
    return tokenizer


def _byt5_tokenizer() -> Tokenizer:
    pieces = CONTROL_TOKENS + [f"<0x{byte:02X}>" for byte in range(256)]
    tokenizer = Tokenizer(models.BPE({piece: index for index, piece in enumerate(pieces)}, [], byte_fallback=True))
    tokenizer.normalizer = normalizers.Prepend(" ")
    tokenizer.decoder = decoders.Sequence([decoders.ByteFallback(), decoders.Fuse(), decoders.Strip(" ", left=1)])
    return tokenizer


def _add_letters(tokenizer: Tokenizer, letters: Iterable[str]) -> tuple[Tokenizer, list[str]]:
    """Put letters into the model's own vocabulary: `add_tokens` would split words around them."""
    tokenizer.no_padding()
    unknown_id = tokenizer.token_to_id(UNKNOWN)
    missing = [letter for letter in sorted(letters) if unknown_id in tokenizer.encode(letter).ids]
    state = json.loads(tokenizer.to_str())
    vocab = state["model"]["vocab"]
    # Added tokens that follow the vocabulary join it first, or the letters would take their ids.
    pieces = [token["content"] for token in state["added_tokens"] if token["id"] >= len(vocab)] + missing
    if isinstance(vocab, dict):
        vocab.update({piece: index for index, piece in enumerate(pieces, start=len(vocab))})
    else:
        lowest_score = min(score for _, score in vocab)
        vocab.extend([piece, lowest_score] for piece in pieces)
    return Tokenizer.from_str(json.dumps(state)), missing


def load_backbone_tokenizer(name: str, **hub_options: Any) -> Tokenizer:
    """Load a T5-family model's tokenizer.

    `AutoTokenizer` is not used: it takes every T5's vocabulary for a unigram model, and ViT5's is BPE.
    """

    def find(file_name: str) -> Path | None:
        path = cached_file(name, file_name, _raise_exceptions_for_missing_entries=False, **hub_options)
        return Path(path) if path else None

    if path := find("tokenizer.json"):
        tokenizer = Tokenizer.from_file(str(path))
        # SentencePiece's NFKC would turn an answer's "m²" into "m2". Text reaches the tokenizer normalised.
        tokenizer.normalizer = None
    elif path := find("spiece.model"):
        tokenizer = _from_sentencepiece(path)
    elif (path := find("tokenizer_config.json")) and b"ByT5Tokenizer" in path.read_bytes():
        tokenizer = _byt5_tokenizer()
    else:
        raise InputError(f"{name}: no tokenizer.json or spiece.model. Save the tokenizer beside the model.")
    return tokenizer


def with_letters(tokenizer: Tokenizer, texts: Iterable[str]) -> tuple[PreTrainedTokenizerFast, list[str]]:
    """A copy that can spell ASCII, Vietnamese and `texts`, and the letters that it had to gain."""
    cased = (normalize(text, lower_case) for text in texts for lower_case in (True, False))
    letters = set(ACCENTED_LETTERS + string.ascii_letters + string.digits + string.punctuation).union(*cased)
    tokenizer, added = _add_letters(tokenizer, letters - {" "})
    return _for_t5(tokenizer), added
