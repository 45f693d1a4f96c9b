"""Starting from pretrained encoders and BARTs, in folders of their real form."""

import shutil
from random import Random

import pytest
import torch
from helpers import ANSWERS, CORPUS, QUESTIONS, batch, hub_model, lines_scene, scenes
from safetensors.torch import load_file
from tiny_backbones import BARTS, ENCODERS, POSITIONS, bartpho, pat_on, viconsformer_on
from transformers import AutoModel, AutoModelForSeq2SeqLM, AutoTokenizer

from viconsformer import InputError, PATForVQA, Scene, ViConsFormerForTextVQA, answer, normalize, pipeline
from viconsformer.core.answer import Prediction
from viconsformer.core.text import ACCENTED_LETTERS
from viconsformer.inference.checkpoints import load_checkpoint
from viconsformer.layers.windows import Windows
from viconsformer.models import ARCHITECTURES
from viconsformer.processing.pretrained_tokenizers import load_backbone_tokenizer

EVERY = [*ENCODERS, *BARTS]
AWKWARD = [
    "ướt ẫm ỡm ờ",
    "250.000đ 250 . 000 (028) 38-64",
    "20 m² … ½ ü",
    "</s> a<pad>b <s> <unk> [SEP] [UNK] <mask> ##a a</w> a@@ <0x41>",
    ACCENTED_LETTERS,
]


def without_boxes(folder):
    """A new model in which nothing is added to the backbone's own embeddings."""
    model, processor = ViConsFormerForTextVQA.from_backbone(folder, use_region_boxes=False, constituent_layers=0)
    model.scene_terms["scene_boxes"].norm.weight.zero_()
    return model, processor


def learn(model, inputs, steps, rate=0.01):
    optimizer = torch.optim.Adam(model.parameters(), rate)
    for _ in range(steps):
        model.train()(**inputs).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    model.eval()


def saved_and_loaded(model, processor, folder):
    model.save_pretrained(folder)
    processor.save_pretrained(folder)
    return load_checkpoint(folder)


@pytest.mark.parametrize("trim", [False, True])
@pytest.mark.parametrize("lower_case", [True, False])
@pytest.mark.parametrize("name", EVERY)
def test_every_text_survives_the_saved_tokenizer_and_holds_no_special_token(backbone, name, lower_case, trim, tmp_path):
    started = ViConsFormerForTextVQA.from_backbone(
        backbone(name), AWKWARD, {"lower_case": lower_case}, trim_vocabulary=trim
    )
    model, processor = saved_and_loaded(*started, tmp_path)
    assert len(processor.tokenizer) <= len(model.get_input_embeddings().weight)
    for text in AWKWARD:
        ids = processor(text, Scene(), answers=text)["labels"][0, :-1].tolist()
        assert set(processor.tokenizer.added_tokens_decoder).isdisjoint(ids)
        assert processor.to_answer(Prediction(ids, 1.0), Scene()).text == normalize(text, lower_case)


@pytest.mark.parametrize("name", EVERY)
def test_a_word_of_a_script_that_was_trimmed_is_still_copied(backbone, name):
    whole, trimmed = (viconsformer_on(backbone(name), trim_vocabulary=trim)[1] for trim in (False, True))
    assert len(trimmed.tokenizer) < len(whole.tokenizer) + 256 * (name in ("xlm_roberta", "bartpho", "mbart"))
    scene = lines_scene("Quán Привет 🙂 Müller 世界 ngon")
    ids = trimmed.word_tokenizer.encode("Привет 🙂 Müller 世界")
    found = trimmed.to_answer(Prediction(ids, 1.0), scene)
    assert (found.text, found.boxes) == ("Привет 🙂 Müller 世界", scene.boxes_of(scene.words[1:5]))


@pytest.mark.parametrize("name", EVERY)
@torch.no_grad()
def test_trimming_keeps_the_embeddings_of_the_training_text(backbone, name):
    embedded = []
    for trim in (False, True):
        model, processor = ViConsFormerForTextVQA.from_backbone(backbone(name), CORPUS[:50], trim_vocabulary=trim)
        known = [text for text in CORPUS[:50] if text.isascii()]
        ids = processor("ten gi", lines_scene(*known[:9]), return_tensors="pt")["input_ids"]
        embedded.append(model.get_input_embeddings()(ids))
    assert embedded[0].shape[1] > 20 and torch.equal(*embedded)


@pytest.mark.parametrize("name", ["roberta", "xlm_roberta", "phobert", "bartpho", "mbart", "bartpho-bpe"])
def test_words_have_the_ids_that_the_stock_tokenizer_gives(backbone, name, tmp_path):
    folder = tmp_path if name == "bartpho-bpe" else backbone(name)
    if name == "bartpho-bpe":
        bartpho(folder, "bpe")
    stock = AutoTokenizer.from_pretrained(folder)
    _, processor = ViConsFormerForTextVQA.from_backbone(folder)
    expected = {text: stock.encode(f" {text}", add_special_tokens=False) for text in CORPUS if "…" not in text}
    expected = {text: ids for text, ids in expected.items() if stock.unk_token_id not in ids and "²" not in text}
    assert len(expected) > 100
    assert {text: processor.word_tokenizer.encode(text) for text in expected} == expected


@pytest.mark.parametrize("name", ENCODERS)
@torch.no_grad()
def test_a_new_model_reads_text_exactly_as_the_stock_encoder_does(backbone, name):
    model, processor = without_boxes(backbone(name))
    inputs = processor("ten", Scene(["ban", "hang"]), return_tensors="pt")
    assert inputs["input_ids"].max() < AutoModel.from_pretrained(backbone(name)).config.vocab_size
    with_bos = torch.tensor([[AutoTokenizer.from_pretrained(backbone(name)).cls_token_id, *inputs["input_ids"][0]]])
    stock = AutoModel.from_pretrained(backbone(name))(with_bos).last_hidden_state
    torch.testing.assert_close(model.eval()(**inputs).encoder_last_hidden_state, stock[:, 1:], atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("name", BARTS)
@torch.no_grad()
def test_a_new_model_on_a_bart_has_stocks_logits(backbone, name):
    model, processor = without_boxes(backbone(name))
    inputs = processor("ten", Scene(["ban", "hang"]), answers="hang", return_tensors="pt")
    stock, with_bos = (
        AutoModelForSeq2SeqLM.from_pretrained(backbone(name)),
        torch.tensor([[0, *inputs["input_ids"][0]]]),
    )
    memory = stock.get_encoder()(with_bos)
    memory.last_hidden_state = memory.last_hidden_state[:, 1:]
    expected = stock(encoder_outputs=memory, labels=inputs["labels"]).logits
    torch.testing.assert_close(model.eval()(**inputs).logits[..., : expected.shape[-1]], expected, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("name", EVERY)
def test_it_learns_to_answer_with_boxes_and_is_pushed_and_loaded_again(backbone, name, hub):
    torch.manual_seed(0)
    fields = {"use_pointer": True, "use_region_boxes": False, "text_config": {"dropout_rate": 0.0}}
    model, processor = ViConsFormerForTextVQA.from_backbone(backbone(name), ANSWERS, **fields)
    with pytest.raises(InputError, match="never trained"):
        answer(model, processor, QUESTIONS[0], scenes()[0])
    learn(model, batch(processor, [0, 1]), steps=70)
    model.push_to_hub("someone/model", processor)
    found = pipeline("someone/model")(scenes()[:2], QUESTIONS[:2])
    assert [(each["answer"], len(each["boxes"])) for each in found] == [("Hoa Mai", 2), ("0912 345 678", 3)]


@pytest.mark.parametrize("num_beams", [1, 3])
def test_the_light_decoder_takes_the_fast_paths_and_gives_stocks_tokens(backbone, num_beams):
    model, processor = viconsformer_on(backbone("xlm_roberta"), light_decoder_layers=3)
    learn(model, batch(processor), steps=15)
    calls = []
    model.light_decoder.decoder.register_forward_pre_hook(lambda *_: calls.append(1))
    fast = model.generate(**batch(processor), num_beams=num_beams)
    assert not calls
    assert torch.equal(fast, model.set_fast(False).generate(**batch(processor), num_beams=num_beams)) and calls


def test_the_light_decoder_shares_the_encoders_embeddings_through_saving_and_growing(backbone, tmp_path):
    model, processor = saved_and_loaded(*viconsformer_on(backbone("bert")), tmp_path)
    size = len(processor.tokenizer)
    assert [name for name, weight in load_file(tmp_path / "model.safetensors").items() if len(weight) == size] == [
        "backbone.embeddings.word_embeddings.weight"
    ]
    model, processor = model.with_vocabulary_of(processor, ["ß"], [])
    model, processor = saved_and_loaded(model, processor, tmp_path / "grown")
    assert model.get_output_embeddings().weight is model.get_input_embeddings().weight
    assert model(**processor("ß", Scene(), answers="ß", return_tensors="pt")).logits.shape[-1] == size + 2


@pytest.mark.parametrize("seed", range(20))
def test_windows_hold_the_question_and_give_every_position_back_once(seed):
    rng = Random(seed)
    size, lengths = rng.randint(4, 30), [rng.randint(1, 90) for _ in range(3)]
    places = torch.arange(max(lengths))
    mask = places < torch.tensor(lengths)[:, None]
    is_question = mask & (places >= torch.tensor([length - rng.randint(0, 20) for length in lengths])[:, None])
    windows, values = Windows(mask, is_question, size), torch.randn(*mask.shape, 2)
    assert windows.mask.shape[1] <= size
    torch.testing.assert_close(windows.join(windows.cut(values)), values * mask[..., None])
    for positions, real in zip(windows.positions, windows.mask, strict=True):
        row, read = int(positions[0]) // mask.shape[1], (positions[real] % mask.shape[1]).tolist()
        assert read == sorted(read) and set(places[is_question[row]][-(size // 2) :].tolist()) <= set(read)


@pytest.mark.parametrize("name", ["bert", "phobert", "bartpho"])
def test_a_scene_longer_than_the_encoders_positions_is_read_to_its_end(backbone, name):
    torch.manual_seed(0)
    fields = {"use_pointer": True, "use_region_boxes": False, "text_config": {"dropout_rate": 0.0}}
    model, processor = ViConsFormerForTextVQA.from_backbone(backbone(name), **fields)
    long_scenes = [Scene([*50 * ["xe máy"], f"giá {price}"]) for price in ("7", "9")]
    inputs = processor(2 * ["giá"], long_scenes, ["7", "9"], return_tensors="pt")
    assert inputs["input_ids"].shape[1] > 2 * POSITIONS
    learn(model, inputs, steps=50)
    assert [each.text for each in answer(model, processor, 2 * ["giá"], long_scenes)] == ["7", "9"]


def test_pats_encoder_starts_as_stock_is_trained_and_is_saved_with_it(backbone, tmp_path):
    folder = backbone("phobert")
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "intermediate_size": 16, "region_feature_size": 6}
    model, processor = PATForVQA.from_backbone(folder, QUESTIONS, ANSWERS, **sizes, ensemble_size=2)
    inputs = processor("cửa hàng", scenes()[0], return_tensors="pt")
    stock = AutoModel.from_pretrained(folder)
    expected = stock(**AutoTokenizer.from_pretrained(folder)("cửa hàng", return_tensors="pt")).last_hidden_state
    torch.testing.assert_close(model.eval().encode_question(inputs["input_ids"], None), expected[:, 1:])

    learn(model, batch(processor), steps=40)
    model, processor = saved_and_loaded(model, processor, tmp_path)
    assert not torch.allclose(model.encode_question(inputs["input_ids"], None), expected[:, 1:], atol=0.01)
    assert [each.text for each in answer(model, processor, QUESTIONS, scenes())] == [*map(normalize, ANSWERS)]
    assert model.peers[0].backbone is None
    assert answer(model, processor, "có gì " * 100, scenes()[0])[0].text


def test_pat_on_an_encoder_knows_which_answers_the_question_says(backbone, tmp_path):
    started = pat_on(backbone("xlm_roberta"), use_answer_words=True, ensemble_size=2)
    model, processor = saved_and_loaded(*started, tmp_path)
    inputs = processor("con mèo ở đâu", scenes()[0], return_tensors="pt")
    says_all = model.answer_words.overlap(inputs["input_ids"])[0, :, 0]
    assert [processor.answers[index] for index in says_all.nonzero()] == ["con mèo"]
    before = model(**inputs).logits
    model.answer_words.overlap_weights.bias.data[0] -= 5
    assert (model(**inputs).logits - before).argmin() == says_all.argmax()


def test_pat_on_an_encoder_gains_answers_and_keeps_what_it_learnt(backbone):
    model, processor = pat_on(backbone("bert"))
    grown, grown_processor = model.with_vocabulary_of(processor, ["màu ñ"], ["đỏ"])
    assert grown_processor.words("ñ")[0] == "ñ" != processor.words("ñ")[0]
    torch.testing.assert_close(grown.eval()(**batch(grown_processor)).logits[:, :4], model(**batch(processor)).logits)


@pytest.mark.parametrize(("architecture", "name"), [("latr", "bert"), ("sal", "bart"), ("pat", "bartpho")])
def test_a_backbone_that_an_architecture_cannot_take_is_refused(backbone, architecture, name):
    with pytest.raises(InputError, match=f"Give {architecture} one of"):
        ARCHITECTURES[architecture].from_backbone(backbone(name), *[[], []][: 1 + (architecture == "pat")])


@pytest.mark.slow
def test_minilm_is_trimmed_to_a_tenth_and_splits_vietnamese_and_english_as_before():
    folder = hub_model("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
    model, processor = ViConsFormerForTextVQA.from_backbone(folder, trim_vocabulary=True)
    stock = AutoTokenizer.from_pretrained(folder)
    assert len(model.get_input_embeddings().weight) == len(processor.tokenizer) < len(stock) / 10
    for text in ("nghiêng khuỷu tay ở quận hoàn kiếm, giá 25 nghìn đồng", "what is the price at this coffee shop"):
        assert processor.tokenizer.convert_ids_to_tokens(processor.word_tokenizer.encode(text)) == stock.tokenize(text)
    assert processor.decode(processor.word_tokenizer.encode("привет 世界 🙂")) == "привет 世界 🙂"


@pytest.mark.parametrize("odd_line", ["repeated", "<unk> 1", "\u00a0 1"])
@pytest.mark.parametrize(("name", "dictionary"), [("phobert", "vocab.txt"), ("bartpho", "dict.txt")])
def test_an_odd_line_of_a_dictionary_moves_no_other_id(backbone, name, dictionary, odd_line, tmp_path):
    folder = shutil.copytree(backbone(name), tmp_path / name)
    lines = (folder / dictionary).read_text(encoding="utf-8").splitlines()
    if name == "phobert" and odd_line.startswith("\u00a0"):
        odd_line = "a\u00a0 1"
    lines.insert(5, lines[2] if odd_line == "repeated" else odd_line)
    (folder / dictionary).write_text("\n".join(lines) + "\n", encoding="utf-8")
    stock, ours = AutoTokenizer.from_pretrained(folder), load_backbone_tokenizer(str(folder))
    words = {word for text in CORPUS for word in text.split() if word.isalpha()}
    expected = {word: stock.encode(word, add_special_tokens=False) for word in words}
    # The odd line's own token has two ids, and the stock tokenizer gives it the next token's.
    plain = {word: ids for word, ids in expected.items() if min(ids) > 9 and stock.unk_token_id not in ids}
    assert len(plain) > 100 and {word: ours.encode(word).ids for word in plain} == plain


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"token": "x"}, "hub_options"), ({"use_pointr": True}, "use_pointer"), ({"hidden_act": "relu"}, "text_config")],
)
def test_an_argument_that_is_no_field_is_refused_and_never_saved(backbone, arguments, message):
    with pytest.raises(TypeError, match=message):
        ViConsFormerForTextVQA.from_backbone(backbone("bert"), **arguments)


def test_a_model_on_an_encoder_loads_in_fp16_and_with_eager_attention(backbone, tmp_path):
    model, processor = saved_and_loaded(*viconsformer_on(backbone("phobert")), tmp_path)
    half = type(model).from_pretrained(tmp_path, dtype=torch.float16, attn_implementation="eager")
    output = half(**batch(processor), output_attentions=True)
    assert output.loss.item() == pytest.approx(model(**batch(processor)).loss.item(), rel=0.02)
    assert len(output.encoder_attentions) == 2 and len(output.cross_attentions) == 1


def test_a_barts_answers_stay_within_its_positions(backbone):
    model, processor = viconsformer_on(backbone("bartpho"))
    assert model.generate(**batch(processor), max_new_tokens=99, min_new_tokens=POSITIONS - 1).shape[1] == POSITIONS + 1
    with pytest.raises(InputError, match=f"limit of {POSITIONS} tokens"):
        model(**processor("gì", Scene(), "xe " * POSITIONS, return_tensors="pt"))


@pytest.mark.parametrize("recipe", ["quickstart", "vivqa-small"])
def test_train_takes_an_encoder_and_fine_tuning_can_change_its_dropout(cli, backbone, data_folder, recipe, tmp_path):
    common = ["--data", data_folder, "--max_steps", 2, "--score_test", "false"]
    cli("train", recipe, *common, "--backbone", backbone("phobert"), "--dropout_rate", 0, "--output", tmp_path / "a")
    cli("train", "finetune", *common, "--model", tmp_path / "a", "--dropout_rate", 0.3, "--output", tmp_path / "b")
    rates = [load_checkpoint(tmp_path / run)[0].backbone.embeddings.dropout.p for run in "ab"]
    assert rates == [0, 0.3]
