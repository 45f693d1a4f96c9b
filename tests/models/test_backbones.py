"""Starting from pretrained T5s, and from folders laid out as ViT5's, mT5's and ByT5's are."""

import io

import pytest
import sentencepiece
import torch
from helpers import CORPUS, batch, hub_model, lines_scene, read_json, save_t5, save_vit5_shaped, write_json
from safetensors.torch import load_file
from transformers import AutoModelForSeq2SeqLM

from viconsformer import InputError, ViConsFormerForTextVQA, normalize
from viconsformer.core.text import ACCENTED_LETTERS
from viconsformer.inference.checkpoints import load_checkpoint

ANSWERS = ["Việt Nam", "ướt ẫm ỡm ờ", "20 m² … ½", "中文 ü", "</s> a<pad>b <extra_id_0> <unk>", ACCENTED_LETTERS]


def save_sentencepiece(folder, model_type):
    model = io.BytesIO()
    ids = {"pad_id": 0, "eos_id": 1, "unk_id": 2, "bos_id": -1}
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(CORPUS), model_writer=model, model_type=model_type, vocab_size=400, minloglevel=2, **ids
    )
    (folder / "spiece.model").write_bytes(model.getvalue())
    return sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())


def vit5_large(folder):
    save_sentencepiece(folder, "bpe")
    save_t5(folder, tied=False)


def mt5(folder):
    save_sentencepiece(folder, "unigram")
    save_t5(folder, "mt5", tied=False)


def byt5(folder):
    save_t5(folder, tied=False)
    write_json(folder / "tokenizer_config.json", {"tokenizer_class": "ByT5Tokenizer"})


HUB = [pytest.param(name, marks=pytest.mark.slow) for name in ("google-t5/t5-small", "google/flan-t5-small")]


@pytest.fixture(scope="module", params=[save_vit5_shaped, vit5_large, mt5, byt5, *HUB])
def started(request, tmp_path_factory):
    """The stock backbone, then our model and processor as they come back from a checkpoint."""
    folder, saved = tmp_path_factory.mktemp("backbone"), tmp_path_factory.mktemp("saved")
    if callable(request.param):
        request.param(folder)
    else:
        folder = hub_model(request.param)
    for part in ViConsFormerForTextVQA.from_backbone(folder, ANSWERS, use_pointer=True, use_layout=True):
        part.save_pretrained(saved)
    return AutoModelForSeq2SeqLM.from_pretrained(folder), *load_checkpoint(saved)


@torch.no_grad()
def test_the_backbones_logits_equal_stock(started):
    stock, model, _ = started
    inputs = {"input_ids": torch.tensor([[9, 30, 200, 1]]), "decoder_input_ids": torch.tensor([[0, 12, 40]])}
    old = slice(min(stock.config.vocab_size, 32_100))  # new letters take the spare rows after these
    torch.testing.assert_close(model.backbone(**inputs).logits[..., old], stock(**inputs).logits[..., old])


@pytest.mark.parametrize("text", ANSWERS)
def test_every_training_answer_survives_and_holds_no_control_token(started, text):
    processor = started[2]
    inputs = processor(text, lines_scene(text), answers=text)
    labels = inputs["labels"][0].tolist()
    assert processor.decode(labels, skip_special_tokens=True) == normalize(text)
    control = {*processor.tokenizer.added_tokens_decoder, 0, 1, 2}
    assert control.isdisjoint(labels[:-1] + inputs["input_ids"][0, :-1].tolist())


def test_it_trains_and_generates(started):
    _, model, processor = started
    inputs = batch(processor, [0, 2])
    model(**inputs).loss.backward()
    assert all(parameter.grad.isfinite().all() for parameter in model.parameters())
    assert model.generate(**inputs, num_beams=2, min_new_tokens=3, max_new_tokens=3).shape == (2, 4)


@pytest.mark.parametrize("model_type", ["bpe", "unigram"])
def test_words_are_split_as_sentencepiece_splits_them(tmp_path, model_type):
    reference = save_sentencepiece(tmp_path, model_type)
    save_t5(tmp_path)
    _, processor = ViConsFormerForTextVQA.from_backbone(tmp_path)
    texts = [text for text in CORPUS if 2 not in reference.encode(text) and text.replace(" ", "").isalpha()]
    assert len(texts) > 100
    assert [processor.word_tokenizer.encode(text) for text in texts] == reference.encode(texts)


def test_an_untied_output_layer_survives_resizing_and_tying(tmp_path):
    vit5_large(tmp_path)
    model, _ = ViConsFormerForTextVQA.from_backbone(tmp_path)
    expected = model.backbone.lm_head.weight.detach().clone()
    model.resize_token_embeddings(len(expected) + 8, mean_resizing=False)
    model.tie_weights()
    model.save_pretrained(tmp_path / "saved")
    assert torch.equal(load_file(tmp_path / "saved/model.safetensors")["backbone.lm_head.weight"][:-8], expected)
    assert read_json(tmp_path / "saved/config.json")["text_config"]["vocab_size"] == len(expected) + 8


def test_another_kind_of_model_is_refused(tmp_path):
    write_json(tmp_path / "config.json", {"model_type": "gpt2"})
    with pytest.raises(InputError, match="gpt2"):
        ViConsFormerForTextVQA.from_backbone(tmp_path)
