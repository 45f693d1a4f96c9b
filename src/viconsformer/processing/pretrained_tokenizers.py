"""Loading any backbone's tokenizer as a `tokenizers.Tokenizer` whose ids say exactly how a word was spelt.

An answer is copied token by token, so its tokenizer may lose nothing: no case or diacritics, and no knowledge of where
the spaces were. Slow tokenizers are converted, so that one file saves them and their vocabulary can change.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers
from transformers import AutoTokenizer, BartphoTokenizer, PhobertTokenizer
from transformers.utils import cached_file

from ..core.errors import InputError
from .tokenizers import EOS, PAD, SPECIAL_TOKENS, UNKNOWN

BYTE_PIECES = [f"<0x{byte:02X}>" for byte in range(256)]
_FAIRSEQ_TOKENS = ["<s>", PAD, EOS, UNKNOWN, "<mask>"]
_WORD_ENDING = "</w>"
_LONGEST_WORD = 1000  # in letters; WordPiece reads a longer one as unknown


def _numbered(pieces: Iterable[str]) -> dict[str, int]:
    return {piece: index for index, piece in enumerate(dict.fromkeys(pieces))}


def _merges_by_score(scores: dict[str, float]) -> list[tuple[str, str]]:
    """SentencePiece's BPE joins whichever two neighbours make the piece with the highest score."""
    return [
        (piece[:cut], piece[cut:])
        for piece in sorted(scores, key=scores.__getitem__, reverse=True)
        for cut in range(1, len(piece))
        if piece[:cut] in scores and piece[cut:] in scores
    ]


def _bpe(pieces: list[str], merges: list[tuple[str, str]], **options: Any) -> models.BPE:
    """A fairseq vocabulary lacks the rare pieces that its merges pass through. They are added after its own."""
    passed_through = (piece for first, second in merges for piece in (first, second, first + second))
    return models.BPE(_numbered([*pieces, *passed_through]), merges, unk_token=UNKNOWN, **options)


def _from_sentencepiece(path: Path, pieces: list[str] | None = None) -> Tokenizer:
    """`pieces` is the vocabulary, where that is only a part of the SentencePiece model's own."""
    from sentencepiece.sentencepiece_model_pb2 import ModelProto  # type: ignore[attr-defined]

    proto = ModelProto.FromString(path.read_bytes())
    scores = {piece.piece: piece.score for piece in proto.pieces}
    pieces = pieces or list(scores)
    byte_fallback = proto.trainer_spec.byte_fallback
    model: models.Model
    if proto.trainer_spec.model_type == proto.trainer_spec.BPE:
        model = _bpe(pieces, _merges_by_score(scores), byte_fallback=byte_fallback)
    else:
        lowest = min(scores.values())
        vocabulary = [(piece, scores.get(piece, lowest)) for piece in pieces]
        model = models.Unigram(vocabulary, pieces.index(UNKNOWN), byte_fallback)
    tokenizer = Tokenizer(model)
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.decoder = decoders.Sequence([decoders.Metaspace(), decoders.ByteFallback()])
    return tokenizer


def _pieces_by_id(ids: dict[str, int]) -> list[str]:
    """A slow tokenizer's vocabulary as a list. No id may move, or every later token would get another's embedding."""
    owners = {index: token for token, index in ids.items()}  # of two with one id, the later in the dictionary
    # A line that its dictionary repeats leaves the first id empty, and shares the next token's.
    displaced = iter([token for token, index in ids.items() if owners[index] != token])
    return [
        owners[index] if index in owners else next(displaced, f"<unused{index}>") for index in range(max(owners) + 1)
    ]


def _from_bartpho(sentencepiece_model: Path, dictionary: Path) -> Tokenizer:
    """BARTpho keeps the Vietnamese pieces of XLM-R's SentencePiece model, in the order of a fairseq dictionary."""
    slow = BartphoTokenizer(str(sentencepiece_model), str(dictionary))
    tokenizer = _from_sentencepiece(sentencepiece_model, _pieces_by_id(slow.get_vocab()))
    tokenizer.add_special_tokens(_FAIRSEQ_TOKENS)
    return tokenizer


def _from_phobert(vocabulary: Path, codes: Path) -> Tokenizer:
    """PhoBERT's vocabulary marks each piece but a word's last with "@@", while its merges mark the last one."""
    slow = PhobertTokenizer(str(vocabulary), str(codes))
    pieces = []
    for token in _pieces_by_id(slow.get_vocab()):
        if token in _FAIRSEQ_TOKENS:
            pieces.append(token)
        else:
            pieces.append(token.removesuffix("@@") if token.endswith("@@") else token + _WORD_ENDING)
    merges = [merge for merge in slow.bpe_ranks if len(merge) == 2]
    # The ending by itself closes a word whose last letter is unknown.
    tokenizer = Tokenizer(_bpe([*pieces, _WORD_ENDING], merges, end_of_word_suffix=_WORD_ENDING))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.decoder = decoders.BPEDecoder(_WORD_ENDING)
    tokenizer.add_special_tokens(_FAIRSEQ_TOKENS)
    return tokenizer


def _byt5_tokenizer() -> Tokenizer:
    tokenizer = Tokenizer(models.BPE(_numbered(SPECIAL_TOKENS + BYTE_PIECES), [], byte_fallback=True))
    tokenizer.normalizer = normalizers.Prepend(" ")
    tokenizer.decoder = decoders.Sequence([decoders.ByteFallback(), decoders.Fuse(), decoders.Strip(" ", left=1)])
    return tokenizer


def _made_lossless(tokenizer: Tokenizer) -> Tokenizer:
    # NFKC would turn an answer's "m²" into "m2", and uncased BERT drops diacritics. Text arrives normalised already.
    tokenizer.normalizer = None
    if isinstance(tokenizer.model, models.WordPiece):
        # BERT splits at punctuation, after which "250.000" and "250 . 000" are the same.
        tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
        tokenizer.decoder = decoders.WordPiece(cleanup=False)
        tokenizer.model.max_input_chars_per_word = _LONGEST_WORD
    elif isinstance(tokenizer.pre_tokenizer, pre_tokenizers.ByteLevel):
        # RoBERTa knows a word by the space before it, and each word is encoded alone.
        tokenizer.normalizer = normalizers.Prepend(" ")
        tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
        tokenizer.decoder = decoders.Sequence([decoders.ByteLevel(), decoders.Strip(" ", left=1)])
    return tokenizer


def load_backbone_tokenizer(name: str, **hub_options: Any) -> Tokenizer:
    """Load a backbone's tokenizer.

    `AutoTokenizer` comes last, because it takes every T5's vocabulary for a unigram model, and ViT5's is BPE.

    Args:
        name: a Hub id or a folder.
        hub_options: `revision`, `token` and the like.

    Returns:
        A tokenizer in which every token has the id that the backbone knows it by.
    """

    def find(file_name: str) -> Path | None:
        try:
            path = cached_file(name, file_name, **hub_options)
        except OSError:
            return None
        return Path(path) if path else None

    # These two come before tokenizer.json, which their own classes do not read either.
    if (codes := find("bpe.codes")) and (vocabulary := find("vocab.txt")):
        return _from_phobert(vocabulary, codes)
    if (dictionary := find("dict.txt")) and (model := find("sentencepiece.bpe.model")):
        return _from_bartpho(model, dictionary)
    if path := find("tokenizer.json"):
        return _made_lossless(Tokenizer.from_file(str(path)))
    if path := find("spiece.model"):
        return _from_sentencepiece(path)
    if (path := find("tokenizer_config.json")) and b"ByT5Tokenizer" in path.read_bytes():
        return _byt5_tokenizer()
    if any(map(find, ("vocab.txt", "vocab.json", "sentencepiece.bpe.model"))):
        stock = AutoTokenizer.from_pretrained(name, trust_remote_code=False, **hub_options)
        return _made_lossless(stock.backend_tokenizer)
    raise InputError(f"{name}: no tokenizer could be read. Check the network, or save the tokenizer beside the model.")
