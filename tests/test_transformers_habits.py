"""What a user of transformers tries without reading our manual."""

import re

import numpy as np
import pytest
import torch
from datasets import Dataset, Image
from helpers import ANSWERS, QUESTIONS, ROOT, batch, lines_scene, scenes, tiny_pat, tiny_viconsformer
from peft import LoraConfig, PeftModel, get_peft_model
from tiny_backbones import viconsformer_on
from transformers import Trainer, TrainingArguments

from viconsformer import InputError, Regions, Scene, VQACollator, answer, pipeline

SHOP = ROOT / "examples/shop.jpg"
WORD_BOXES = [("TẠP", [300, 100, 480, 200]), ("HÓA", [500, 100, 700, 200]), ("Mai", [100, 250, 900, 500])]


@pytest.fixture(scope="module")
def pipe():
    return pipeline()


def modules_to_save():
    """The layers that the manual's LoRA section lists."""
    section = (ROOT / "docs/ecosystem.md").read_text(encoding="utf-8").split("these are some of")[1].split(".")[0]
    return re.findall(r"`(\w+)`", section)


@pytest.mark.parametrize("family", ["t5", "bert", "bartpho"])
def test_the_manuals_lora_advice_trains_every_new_layer_and_loads_again(family, backbone, tmp_path):
    fields = {"use_pointer": True, "use_layout": True, "scene_feature_size": 5, "region_feature_size": 6}
    fields |= {"use_matches": True, "use_patches": True, "patch_feature_size": 6}
    model, processor = tiny_viconsformer(**fields) if family == "t5" else viconsformer_on(backbone(family), **fields)
    model.save_pretrained(tmp_path / "base")
    before = {name: weight.clone() for name, weight in model.named_parameters() if not name.startswith("backbone.")}
    targets = {"t5": ["q", "v"], "bert": ["query", "value"], "bartpho": ["q_proj", "v_proj"]}[family]
    tuned = get_peft_model(model, LoraConfig(target_modules=targets, modules_to_save=modules_to_save())).train()
    optimizer = torch.optim.Adam([weight for weight in tuned.parameters() if weight.requires_grad], 0.02)
    for _ in range(3):
        tuned(**batch(processor)).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    tuned.eval().save_pretrained(tmp_path / "adapter")

    loaded = PeftModel.from_pretrained(type(model).from_pretrained(tmp_path / "base"), tmp_path / "adapter")
    expected = tuned(**batch(processor)).logits
    torch.testing.assert_close(loaded(**batch(processor)).logits, expected, atol=1e-4, rtol=1e-4)
    assert (
        answer(loaded, processor, QUESTIONS, scenes())[0].text == answer(tuned, processor, QUESTIONS, scenes())[0].text
    )
    merged = loaded.merge_and_unload()
    assert [name for name, weight in before.items() if torch.equal(merged.get_parameter(name), weight)] == []
    merged.save_pretrained(tmp_path / "merged")
    again = type(model).from_pretrained(tmp_path / "merged")
    torch.testing.assert_close(again(**batch(processor)).logits, expected, atol=1e-3, rtol=1e-3)
    again, processor = again.with_vocabulary_of(processor, ["ß"], [])
    assert again(**processor("ß", Scene(), "ß", return_tensors="pt")).loss.isfinite()


def test_top_k_gives_both_phone_numbers_of_a_sign(pipe):
    sign = lines_scene("CƠM TẤM BA LÀNH", "12 Lê Lợi, Huế", "ĐT: 0905 123 456", "ĐT: 0934 777 888")
    found = pipe(sign, "Số điện thoại là gì?", top_k=3)
    assert {"0905 123 456", "0934 777 888"} <= {each["answer"] for each in found}
    assert [each["answer"] for each in pipe(sign, "Số điện thoại là gì?", top_k=3, min_score=0.5)] == ["0905 123 456"]
    best = pipe(sign, "Số điện thoại là gì?")
    assert found[0] == best | {"score": pytest.approx(best["score"], rel=1e-3)}
    assert [len(each) for each in pipe(sign, ["Số điện thoại?", "Tên quán?"], top_k=1)] == [1, 1]
    assert [each["answer"] for each in pipe(sign, "Tấm biển màu gì?", top_k=3)] == [""]
    with pytest.raises(InputError, match="top_k is 0"):
        pipe(sign, "Tên quán?", top_k=0)


def test_top_k_of_a_classifier_is_its_likeliest_classes():
    pat = pipeline("starter-pat", top_k=4, min_score=0)
    scene = Scene(regions=Regions(["cat", "couch"], [[0.1, 0.2, 0.6, 0.8], [0, 0.4, 1, 1]]))
    logits = pat.model(**pat.processor("Con gì đây?", scene, return_tensors="pt")).logits[0]
    likeliest = [pat.model.config.id2label[index] for index in logits.topk(4).indices.tolist()]
    assert [each["answer"] for each in pat(scene, "Con gì đây?")] == list(filter(None, likeliest))


def test_in_sampling_top_k_is_still_that_of_generate(pipe):
    assert pipe(lines_scene("TẠP HÓA", "Hoa Mai"), "Quán tên gì?", do_sample=True, top_k=1)["answer"] == "Hoa Mai"


def test_word_boxes_stand_in_for_the_ocr(pipe):
    question = "Cửa hàng này tên gì?"
    without_picture = pipe(None, question, word_boxes=WORD_BOXES)
    assert without_picture["answer"] == "Mai"
    np.testing.assert_allclose(without_picture["boxes"], [[0.1, 0.25, 0.9, 0.5]])
    picture = np.zeros((200, 400, 3), np.uint8)
    for found in (
        pipe(picture, question, WORD_BOXES),
        pipe({"image": picture, "question": question, "word_boxes": WORD_BOXES}),
    ):
        assert found["answer"] == "Mai"
        np.testing.assert_allclose(found["boxes"], [[40, 50, 360, 100]])
    assert pipe.explain(picture, question, word_boxes=WORD_BOXES).findings.answer.text == "Mai"


@pytest.mark.parametrize(
    ("word_boxes", "message"),
    [
        (["Mai"], "list of pairs"),
        ([("Mai", [0, 0, 0.5, 1])], "from 0 to 1"),
        ([("Mai", [0, 0, 3000, 900])], "goes past 1000"),
    ],
)
def test_bad_word_boxes_are_refused(pipe, word_boxes, message):
    with pytest.raises(InputError, match=message):
        pipe(None, "Tên gì?", word_boxes=word_boxes)


@pytest.mark.skipif(torch.accelerator.is_available(), reason="there is a GPU")
@pytest.mark.parametrize("device", [0, "cuda", torch.device("cuda:1")])
def test_a_gpu_that_is_not_there_is_announced(device):
    with pytest.warns(UserWarning, match="runs on the CPU"):
        assert pipeline(device=device).device.type == "cpu"


def test_truncation_cuts_whole_scene_words_first_and_the_question_last():
    model, processor = tiny_viconsformer(use_pointer=True, use_layout=True)
    scene, question = lines_scene("hoa mai", "xyz 0912"), "có gì"
    whole = len(processor(question, scene)["input_ids"][0])

    def read(**options):
        inputs = processor(question, scene, text_target="mai", return_tensors="pt", **options)
        assert model(**inputs).loss.isfinite()
        return processor.decode(inputs["input_ids"][0])

    assert read(truncation=True, max_length=whole) == "hoa mai xyz 0912 có gì</s>"
    assert read(truncation=True, max_length=whole - 1) == "hoa mai xyz có gì</s>"
    assert read(truncation=True, max_length=2) == "có</s>"
    assert read(padding="max_length", max_length=whole + 2) == "hoa mai xyz 0912 có gì</s><pad><pad>"
    processor = processor.replace(max_scene_subwords=2)
    assert read(truncation=False) == "hoa mai xyz 0912 có gì</s>"


def test_truncation_cuts_a_classifiers_question():
    _, processor = tiny_pat()
    assert processor(QUESTIONS, scenes(), truncation=True, max_length=3)["input_ids"].shape == (4, 3)


@pytest.mark.parametrize("decode", [True, False])
def test_the_collator_reads_an_image_column(pipe, decode):
    columns = {"image": [str(SHOP)], "question": ["Quán tên gì?"], "answer": ["Ngân My"]}
    rows = Dataset.from_dict(columns).cast_column("image", Image(decode=decode))
    expected = pipe.processor(images=SHOP, text="Quán tên gì?", answers="Ngân My", return_tensors="pt")
    torch.testing.assert_close(VQACollator(pipe.processor)(list(rows)), dict(expected))


def test_label_smoothing_in_the_config_is_the_textbook_loss():
    model, processor = tiny_viconsformer(label_smoothing=0.2)
    inputs = batch(processor, [0])
    output = model(**inputs)
    log_probs = output.logits[0].log_softmax(dim=-1)
    losses = [
        -0.8 * step[label] - 0.2 * step.mean() for step, label in zip(log_probs, inputs["labels"][0], strict=True)
    ]
    torch.testing.assert_close(output.loss, sum(losses) / len(losses))


def test_a_plain_trainers_label_smoothing_factor_gives_the_same_loss(tmp_path):
    model, processor = tiny_viconsformer(label_smoothing=0.2)
    rows = [{"question": q, "scene": s, "answers": [a]} for q, s, a in zip(QUESTIONS, scenes(), ANSWERS, strict=True)]
    expected = model(**VQACollator(processor)(rows)).loss.item()
    model.config.label_smoothing = 0.0
    arguments = TrainingArguments(
        tmp_path, label_smoothing_factor=0.2, max_steps=1, remove_unused_columns=False, use_cpu=True, report_to=[]
    )
    trained = Trainer(model, arguments, VQACollator(processor), rows).train()
    assert trained.training_loss == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("build", [tiny_viconsformer, tiny_pat])
def test_patches_and_regions_each_change_the_logits(build):
    model, processor = build(region_feature_size=6, use_patches=True, patch_feature_size=3)
    regions, grid = scenes()[0].regions, Regions(features=np.eye(3))
    other_regions, other_grid = Regions(regions.labels, regions.boxes, -regions.features), Regions(features=-np.eye(3))
    pictures = [Scene(regions=a, grid=b) for a, b in ((regions, grid), (other_regions, grid), (regions, other_grid))]
    base, *changed = model(**processor(3 * ["có gì"], pictures, return_tensors="pt")).logits
    assert not any(torch.allclose(base, logits, atol=1e-4) for logits in changed)
