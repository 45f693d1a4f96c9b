"""What tells each baseline from the others."""

import numpy as np
import pytest
import torch
from helpers import ANSWERS, QUESTIONS, batch, lines_scene, scenes, tiny_m4c, tiny_pat, tiny_viconsformer
from transformers.models.t5.modeling_t5 import T5Attention

from viconsformer import InputError, Regions, Scene, answer
from viconsformer.layers.spatial import CircleBias, distance_buckets
from viconsformer.processing.m4c import phoc

BLIP2 = {"region_feature_size": 6, "qformer_size": 8, "qformer_layers": 2}


def logits(pair, scene, question="có gì"):
    model, processor = pair
    return model(**processor(question, scene, return_tensors="pt")).logits


@pytest.mark.parametrize(("name", "reads_boxes"), [("latr", True), ("sal", True), ("prestu", False)])
def test_moving_a_box_matters_only_to_models_that_read_boxes(name, reads_boxes):
    pair = tiny_viconsformer(name)
    here, there = (Scene(["phở bò", "hoa mai"], [[0, 0, 0.5, 0.1], [left, 0.5, left + 0.3, 0.6]]) for left in (0, 0.6))
    assert torch.equal(logits(pair, here), logits(pair, there)) != reads_boxes


@pytest.mark.parametrize(
    ("name", "expected"),
    [("latr", "PPPP s s | q q q ."), ("prestu", "PPPP q q q | s s ."), ("sal", "q q q | s | s | . ooooooo")],
)
def test_the_parts_of_the_sequence_are_in_the_papers_order(name, expected):
    model, processor = tiny_viconsformer(name, region_feature_size=6)
    scene = scenes()[0].replace(texts=["x", "z"])
    inputs = processor("a b c", scene, return_tensors="pt")
    spelt = {"s": ["x", "z"], "q": ["a", "b", "c"]}
    ids, label_subwords = [], sum(len(processor.word_tokenizer.encode(label)) for label in scene.regions.labels)
    for part in expected.split():
        blanks = {"|": 1, "P": 4, "o": label_subwords}.get(part[0])
        ids += (
            [-1] * blanks
            if blanks
            else [1]
            if part == "."
            else processor.word_tokenizer.encode_word(spelt[part].pop(0))
        )
    assert model.fuse(**inputs).token_ids[0].tolist() == ids


@pytest.mark.parametrize("name", ["latr", "prestu", "sal", "blip2"])
@pytest.mark.parametrize("num_beams", [1, 3])
def test_fast_decoding_applies_to_every_t5(name, num_beams):
    model, processor = tiny_viconsformer(name, use_pointer=True, **BLIP2 if name == "blip2" else {})
    fast, stock = (model.set_fast(on).generate(**batch(processor), num_beams=num_beams) for on in (True, False))
    assert torch.equal(fast, stock)


@pytest.mark.parametrize("name", ["prestu", "sal"])
def test_the_pointer_learns_to_select_and_trace_whatever_the_order(name):
    model, processor = tiny_viconsformer(name, use_pointer=True)
    scene = lines_scene("hoa mai", "con mèo")
    optimizer, inputs = (
        torch.optim.Adam(model.parameters(), 0.01),
        processor("có gì", scene, "con mèo", return_tensors="pt"),
    )
    for _ in range(40):
        model(**inputs).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    encoding = model.encode(model.fuse(**processor("có gì", scene, return_tensors="pt")))
    assert [logit > 0 for logit in encoding.in_input_order(encoding.selection)[0][:-1]] == inputs["copied"][
        0, :-1
    ].bool().tolist()
    assert answer(model, processor, "có gì", scene)[0].boxes == scene.boxes_of(scene.words[2:])


def test_sals_bias_depends_on_the_distance_between_cells_and_on_text_alone():
    centres = (torch.tensor([[0, 0], [3, 4], [5, 0], [1, 0], [2, 2]]) + 0.5) / 11
    bias = CircleBias(2)(centres.repeat(1, 2)[None], torch.tensor([[True] * 4 + [False]]))[0]
    assert torch.equal(bias[:, 0, 1], bias[:, 0, 2]) and not torch.equal(bias[:, 0, 1], bias[:, 0, 3])
    assert not bias[:, 4].any() and not bias[:, :, 4].any()


def test_sals_bias_covers_the_scenes_words_and_their_separators():
    model, processor = tiny_viconsformer("sal")
    inputs = batch(processor, labelled=False)
    biased = model.fuse(**inputs).attention_bias[:, 0].diagonal(dim1=1, dim2=2) != 0
    for row, (question, scene) in enumerate(zip(QUESTIONS, scenes(), strict=True)):
        start = len(processor.word_tokenizer.encode(question.rstrip("?"))) + 1
        count = len(processor.encode_scene(scene).ids) + len(scene.words)
        assert biased[row].nonzero()[:, 0].tolist() == list(range(start, start + count))


def test_blip2_gives_the_picture_32_positions_and_leaves_the_t5_as_it_is(tmp_path):
    model, processor = tiny_viconsformer("blip2", **BLIP2, freeze_backbone=True)
    model.save_pretrained(tmp_path)
    model, inputs = type(model).from_pretrained(tmp_path).train(), batch(processor)
    assert (
        model.fuse(**batch(processor, labelled=False)).mask.sum(dim=1) - inputs["attention_mask"].sum(dim=1)
    ).tolist() == [33] * 4
    before = {name: weight.clone() for name, weight in model.named_parameters()}
    model(**inputs).loss.backward()
    torch.optim.SGD(model.parameters(), 0.1).step()
    changed = {name.split(".")[0] for name, weight in model.named_parameters() if not torch.equal(weight, before[name])}
    assert changed == {"queries", "qformer", "projection"}


def test_phoc_marks_the_parts_that_hold_half_of_a_letter():
    parts = [{chr(97 + at) for at in row.nonzero()[0]} for row in phoc("đẹp").reshape(14, 36)]
    assert parts[:5] == [{"d", "e"}, {"e", "p"}, {"d"}, {"e"}, {"p"}] and parts[9:] == [
        {"d"},
        set(),
        {"e"},
        set(),
        {"p"},
    ]


def test_m4c_copies_a_word_that_is_only_in_the_picture():
    model, processor = tiny_m4c()
    assert processor.tokenizer.convert_tokens_to_ids("mai") >= processor.answer_vocab_size
    optimizer = torch.optim.Adam(model.parameters(), 0.01)
    for _ in range(80):
        model(**batch(processor)).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    found = answer(model, processor, QUESTIONS, scenes())
    assert [each.text for each in found] == ANSWERS and [len(each.boxes) for each in found] == [2, 3, 0, 0]


def test_permuting_m4cs_scene_words_permutes_their_scores_and_steps_see_no_later_ones():
    model, processor = tiny_m4c()
    inputs, size = batch(processor, [1], labelled=False), processor.answer_vocab_size
    order = torch.randperm(inputs["scene_ids"].shape[1])
    permuted = {name: values[:, order] if name.startswith("scene") else values for name, values in inputs.items()}
    first = model(**inputs).logits
    torch.testing.assert_close(model(**permuted).logits[..., size:], first[..., size:][..., order])
    torch.testing.assert_close(model(**batch(processor, [1])).logits[:, :1], first)


def test_an_answer_that_m4c_cannot_reach_gives_no_loss():
    model, processor = tiny_m4c()
    assert model(**processor("gì", scenes()[0], "hoa zzz", return_tensors="pt")).loss == 0


def with_features(features):
    return Scene(regions=Regions(features=features))


def test_saaa_takes_two_glimpses_that_follow_the_question_and_ignores_a_vectors_length():
    pair, features = tiny_pat("saaa"), np.random.default_rng(0).normal(size=(3, 6))
    torch.testing.assert_close(
        logits(pair, with_features(features)), logits(pair, with_features(features * [[1], [9], [0.1]]))
    )
    maps = pair[0].attend(
        torch.randn(2, 32), torch.randn(1, 3, 6).expand(2, -1, -1), torch.ones(2, 3, dtype=torch.bool)
    )
    torch.testing.assert_close(maps.sum(dim=-1), torch.ones(2, 2))
    assert not torch.allclose(maps[0], maps[1])


@pytest.mark.parametrize(("name", "depends"), [("mcan", False), ("pat", True)])
def test_the_question_depends_on_the_picture_in_pat_and_not_in_mcan(name, depends):
    model, processor = tiny_pat(name)
    inputs = processor(2 * QUESTIONS[:1], [scenes()[0], scenes()[3]], return_tensors="pt")
    assert torch.allclose(*model(**inputs, output_attentions=True).question_weights, atol=1e-6) != depends


def test_in_hiecoatt_a_word_reaches_only_its_neighbours_phrases():
    model, words, mask = tiny_pat("hiecoatt")[0], torch.randn(1, 7, 12), torch.ones(1, 7, dtype=torch.bool)
    other = words.index_fill(1, torch.tensor([3]), 0.5)
    changed = [
        (a != b).any(dim=-1)[0].nonzero()[:, 0].tolist()
        for a, b in zip(*(model.levels(each, mask) for each in (words, other)), strict=True)
    ]
    assert changed == [[3], [2, 3, 4], [2, 3, 4, 5, 6]] and len(model.attentions) == 3


@pytest.mark.parametrize(("name", "looks_ahead"), [("lstm", False), ("bilstm", True)])
def test_only_the_bilstm_looks_ahead_and_both_read_the_mean_region(name, looks_ahead):
    pair, words, mask = tiny_pat(name), torch.randn(1, 4, 12), torch.ones(1, 4, dtype=torch.bool)
    first, second = (
        pair[0].question(each, mask)[0, 0] for each in (words, words.index_fill(1, torch.tensor([3]), 0.5))
    )
    assert torch.equal(first, second) != looks_ahead
    features = np.random.default_rng(0).normal(size=(3, 6))
    torch.testing.assert_close(
        logits(pair, with_features(features)), logits(pair, with_features(features.mean(axis=0)[None]))
    )


def test_vectors_of_tokens_come_from_a_file(tmp_path):
    vectors = {question: np.random.default_rng(0).normal(size=(len(question) % 5 + 1, 7)) for question in QUESTIONS}
    np.savez(tmp_path / "elmo.npz", **vectors)
    model, processor = tiny_pat("bilstm", processor_settings={"token_vectors": str(tmp_path / "elmo.npz")})
    inputs = processor(QUESTIONS[0].upper(), scenes()[0], return_tensors="pt")
    np.testing.assert_allclose(inputs["token_vectors"][0], vectors[QUESTIONS[0]], rtol=1e-6)
    assert not torch.equal(model(**inputs).logits, model(**inputs | {"token_vectors": -inputs["token_vectors"]}).logits)
    with pytest.raises(InputError, match="no vectors for 'ai'"):
        processor("ai", scenes()[0])


def test_vectors_of_tokens_come_from_an_encoder(tmp_path):
    from transformers import BertConfig, BertModel

    tokenizer = tiny_viconsformer()[1].tokenizer
    encoder = BertModel(BertConfig(vocab_size=400, hidden_size=8, num_hidden_layers=1, num_attention_heads=2)).eval()
    for part in (tokenizer, encoder):
        part.save_pretrained(tmp_path)
    model, processor = tiny_pat("lstm", processor_settings={"token_vectors": str(tmp_path)})
    expected = encoder(**tokenizer("con gì đây", return_tensors="pt")).last_hidden_state
    torch.testing.assert_close(processor("Con gì đây?", scenes()[0], return_tensors="pt")["token_vectors"], expected)
    assert answer(model, processor, QUESTIONS, scenes())[0].text


def test_sals_buckets_are_t5s():
    distances = torch.arange(200)
    assert torch.equal(distance_buckets(distances), T5Attention._relative_position_bucket(distances, True, 32, 100))
