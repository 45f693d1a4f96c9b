"""Tiny pretrained models with random weights, in folders laid out as the real ones are."""

import io
import json
from collections import Counter

import sentencepiece
import torch
from helpers import ANSWERS, CORPUS, LABELS, QUESTIONS, TINY_PAT, shaken, write_json
from tokenizers import BertWordPieceTokenizer, ByteLevelBPETokenizer, Tokenizer, models, pre_tokenizers, trainers
from transformers import AutoConfig, AutoModelForMaskedLM, AutoModelForSeq2SeqLM

from viconsformer import PATForVQA, ViConsFormerForTextVQA

FAIRSEQ_TOKENS = ["<s>", "<pad>", "</s>", "<unk>"]
FAIRSEQ_IDS = {"bos_token_id": 0, "pad_token_id": 1, "eos_token_id": 2}
TEXTS = [*CORPUS, *20 * ["привет мир", "こんにちは 世界"]]
POSITIONS = 40


def save_encoder(folder, model_type, vocab_size, **fields):
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
    config = AutoConfig.for_model(model_type, vocab_size=vocab_size, **sizes, **fields)
    AutoModelForMaskedLM.from_config(config).save_pretrained(folder)


def save_bart(folder, model_type, vocab_size, **fields):
    torch.manual_seed(0)
    sizes = {"d_model": 16, "max_position_embeddings": POSITIONS, "encoder_layers": 1, "decoder_layers": 2}
    for side in ("encoder", "decoder"):
        sizes |= {f"{side}_attention_heads": 2, f"{side}_ffn_dim": 32}
    config = AutoConfig.for_model(model_type, vocab_size=vocab_size, **sizes, **FAIRSEQ_IDS, **fields)
    AutoModelForSeq2SeqLM.from_config(config).save_pretrained(folder)


def save_sentencepiece(folder, model_type="unigram"):
    """Returns its pieces, less the three special ones that it starts with."""
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(TEXTS), model_writer=model, model_type=model_type, vocab_size=400, minloglevel=2
    )
    (folder / "sentencepiece.bpe.model").write_bytes(model.getvalue())
    return sentencepiece.SentencePieceProcessor(model_proto=model.getvalue()).id_to_piece(list(range(3, 400)))


def save_byte_level_bpe(folder):
    tokenizer = ByteLevelBPETokenizer()
    tokenizer.train_from_iterator(TEXTS, 600, special_tokens=[*FAIRSEQ_TOKENS, "<mask>"], show_progress=False)
    tokenizer.save_model(str(folder))
    return tokenizer.get_vocab_size()


def write_dictionary(path, pieces):
    path.write_text("".join(f"{piece} 1\n" for piece in pieces), encoding="utf-8")


def bert(folder):
    """Uncased, so that its own normaliser would drop the diacritics, and with vocab.txt alone."""
    tokenizer = BertWordPieceTokenizer(lowercase=True)
    tokenizer.train_from_iterator(TEXTS, 500, show_progress=False)
    tokenizer.save_model(str(folder))
    save_encoder(folder, "bert", tokenizer.get_vocab_size(), max_position_embeddings=POSITIONS)


def roberta(folder):
    save_encoder(folder, "roberta", save_byte_level_bpe(folder), max_position_embeddings=POSITIONS + 2)


def xlm_roberta(folder):
    size = len(FAIRSEQ_TOKENS) + len(save_sentencepiece(folder)) + 1
    save_encoder(folder, "xlm-roberta", size, max_position_embeddings=POSITIONS + 2)


def phobert(folder):
    """fastBPE's files: all the merges, and a dictionary of only those pieces that the corpus ends up with."""
    learner = Tokenizer(models.BPE(end_of_word_suffix="</w>"))
    learner.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    learner.train_from_iterator(
        TEXTS, trainers.BpeTrainer(vocab_size=600, end_of_word_suffix="</w>", show_progress=False)
    )
    write_dictionary(folder / "bpe.codes", map(" ".join, json.loads(learner.to_str())["model"]["merges"]))
    used = Counter(piece for text in TEXTS for piece in learner.encode(text).tokens)
    pieces = [piece.removesuffix("</w>") if piece.endswith("</w>") else f"{piece}@@" for piece, _ in used.most_common()]
    write_dictionary(folder / "vocab.txt", pieces)
    fields = {"max_position_embeddings": POSITIONS + 2, "type_vocab_size": 1, "tokenizer_class": "PhobertTokenizer"}
    save_encoder(folder, "roberta", len(pieces) + 5, **fields)
    write_json(folder / "tokenizer_config.json", {"tokenizer_class": "PhobertTokenizer"})


def bartpho(folder, model_type="unigram"):
    """A dictionary of some of a SentencePiece model's pieces, in another order."""
    pieces = [piece for index, piece in enumerate(save_sentencepiece(folder, model_type)[::-1]) if index % 10]
    write_dictionary(folder / "dict.txt", pieces)
    save_bart(folder, "mbart", len(pieces) + 5, decoder_start_token_id=2)
    write_json(folder / "tokenizer_config.json", {"tokenizer_class": "BartphoTokenizer"})


def mbart(folder):
    languages = 25
    save_bart(folder, "mbart", len(save_sentencepiece(folder)) + 5 + languages, scale_embedding=True)


def bart(folder):
    save_bart(folder, "bart", save_byte_level_bpe(folder))


ENCODERS = {save.__name__: save for save in (bert, roberta, xlm_roberta, phobert)}
BARTS = {save.__name__: save for save in (bartpho, mbart, bart)}


def viconsformer_on(folder, **fields):
    torch.manual_seed(0)
    fields = {"text_config": {"dropout_rate": 0.0}} | fields
    model, processor = ViConsFormerForTextVQA.from_backbone(folder, [*QUESTIONS, *ANSWERS], **fields)
    model.generation_config.max_new_tokens = 8
    return shaken(model), processor


def pat_on(folder, **fields):
    torch.manual_seed(0)
    fields = TINY_PAT | {"text_config": {"dropout_rate": 0.0}, "region_feature_size": 6} | fields
    model, processor = PATForVQA.from_backbone(folder, QUESTIONS, ANSWERS, LABELS, **fields)
    return shaken(model), processor
