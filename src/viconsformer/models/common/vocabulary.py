"""Keeping a backbone's embeddings in step with its tokenizer, as tokens are added or trimmed."""

from collections.abc import Iterable
from typing import Any

import torch
from tokenizers import Tokenizer
from torch import Tensor
from transformers import PreTrainedModel, TokenizersBackend

from ...core.text import strip_accents
from ...processing.objectives import SENTINELS
from ...processing.pretrained_tokenizers import load_backbone_tokenizer
from ...processing.subwords import WordMarks
from ...processing.tokenizers import special_token_id, wrap_subword_tokenizer
from ...processing.vocabulary import trimmed, with_letters
from ...utils.logging import get_logger
from .backbone import T5_FAMILY

logger = get_logger(__name__)

_MULTILINGUAL_SIZE = 100_000  # tokens; ViT5, PhoBERT and BARTpho have 36,000 to 64,000


def _tables(model: PreTrainedModel) -> set[Tensor]:
    """The weights that have a row for each token: one, or two if the output layer is untied."""
    layers = (model.get_input_embeddings(), model.get_output_embeddings())
    return {layer.weight for layer in layers if layer is not None}


def _make_room(model: PreTrainedModel, size: int) -> None:
    if size > len(model.get_input_embeddings().weight):
        model.resize_token_embeddings(size, mean_resizing=False)


def _start_near(table: Tensor, relatives: dict[Any, int], trained_rows: int) -> None:
    """Start each new row near a trained relative. The noise tells apart rows that have the same relative."""
    spread = table[:trained_rows].std(dim=0)
    for new, old in relatives.items():
        noise = torch.randn(len(spread), generator=torch.Generator().manual_seed(new))
        table[new] = 0.7 * (table[old] + spread * noise.to(table))


@torch.no_grad()
def add_letters(model: PreTrainedModel, tokenizer: Tokenizer, texts: Iterable[str]) -> Tokenizer:
    """Add the letters that a tokenizer lacks, and start the embedding of each near that of its plain letter.

    Args:
        model: whose embeddings grow in place.
        tokenizer: the model's.
        texts: the training text.

    Returns:
        A tokenizer that spells ASCII, Vietnamese and `texts`.
    """
    grown, pieces = with_letters(tokenizer, texts)
    trained_rows = min(tokenizer.get_vocab_size(), len(model.get_input_embeddings().weight))
    _make_room(model, grown.get_vocab_size())
    marks, relatives = WordMarks.of(tokenizer), {}
    for piece in pieces:
        candidates = (marks.bare(piece), strip_accents(piece), strip_accents(marks.bare(piece)))
        known = (index for index in map(tokenizer.token_to_id, candidates) if index is not None)
        relatives[grown.token_to_id(piece)] = next(known, special_token_id(tokenizer, "unk_token"))
    for table in _tables(model) if relatives else ():
        _start_near(table, relatives, trained_rows)
    return grown


@torch.no_grad()
def _trim(backbone: PreTrainedModel, tokenizer: Tokenizer, texts: list[str], lower_case: bool) -> Tokenizer:
    smaller, old_ids = trimmed(tokenizer, texts, lower_case)
    size = smaller.get_vocab_size()
    for table in _tables(backbone):
        table[: len(old_ids)] = table[old_ids]
    if (bias := getattr(backbone, "final_logits_bias", None)) is not None:
        bias[:, : len(old_ids)] = bias[:, old_ids]
    backbone.resize_token_embeddings(size, mean_resizing=False)
    for table in _tables(backbone):
        _start_near(
            table, dict.fromkeys(range(len(old_ids), size), special_token_id(smaller, "unk_token")), len(old_ids)
        )
    return smaller


def adapt_vocabulary(
    backbone: PreTrainedModel, name: str, texts: Iterable[str], trim: bool, lower_case: bool, **hub_options: Any
) -> TokenizersBackend:
    """Load a backbone's tokenizer, and change it and the backbone's embeddings to suit Vietnamese.

    Args:
        backbone: which is changed in place. Its config gets the ids of the special tokens.
        name: the Hub id or folder that it came from.
        texts: the training text.
        trim: keep only the tokens that Vietnamese, English and `texts` need.
        lower_case: the model will read lower case.
        hub_options: `revision`, `token` and the like.

    Returns:
        The tokenizer.
    """
    texts = list(texts)
    tokenizer = add_letters(backbone, load_backbone_tokenizer(name, **hub_options), texts)
    if trim:
        tokenizer = _trim(backbone, tokenizer, texts, lower_case)
    elif (size := tokenizer.get_vocab_size()) > _MULTILINGUAL_SIZE:
        logger.info(f"{name} has {size:,} tokens. trim_vocabulary would make the model much smaller and faster.")
    config = backbone.config
    if config.model_type not in T5_FAMILY:
        # Configs often lack these, and MiniLM's has those of another tokenizer.
        config.bos_token_id = special_token_id(tokenizer, "bos_token")
        config.eos_token_id = special_token_id(tokenizer, "eos_token")
        config.pad_token_id = special_token_id(tokenizer, "pad_token")
    return wrap_subword_tokenizer(tokenizer)


def add_sentinels(model: PreTrainedModel, tokenizer: TokenizersBackend) -> TokenizersBackend:
    """Give `model` and `tokenizer` the tokens that stand for masked spans, unless they have them. Return the latter."""
    tokenizer.add_tokens(list(SENTINELS), special_tokens=True)
    _make_room(model, len(tokenizer))
    return tokenizer
