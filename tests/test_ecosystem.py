import runpy
import sys

import pytest
import torch
from fastapi.testclient import TestClient
from helpers import QUESTIONS, ROOT, batch, read_json, scenes, tiny_pat, tiny_viconsformer
from peft import LoraConfig, PeftModel, get_peft_model
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from transformers import AutoModelForVisualQuestionAnswering

from viconsformer import answer


def test_lora_trains_and_is_saved_and_loaded_again(tmp_path):
    model, processor = tiny_viconsformer(use_pointer=True)
    model.save_pretrained(tmp_path / "base")
    before = answer(model, processor, QUESTIONS, scenes())
    config = LoraConfig(target_modules=["q", "v"], modules_to_save=["pointer", "constituent", "scene_boxes"])
    tuned = get_peft_model(model, config).train()
    optimizer = torch.optim.Adam([weight for weight in tuned.parameters() if weight.requires_grad], 0.02)
    for _ in range(10):
        tuned(**batch(processor)).loss.backward()
        optimizer.step()
        optimizer.zero_grad()
    tuned.eval().save_pretrained(tmp_path / "adapter")
    after = answer(tuned, processor, QUESTIONS, scenes())

    base = AutoModelForVisualQuestionAnswering.from_pretrained(tmp_path / "base")
    loaded = PeftModel.from_pretrained(base, tmp_path / "adapter")
    assert before != after == answer(loaded, processor, QUESTIONS, scenes())
    merged = answer(loaded.merge_and_unload().set_fast(False), processor, QUESTIONS, scenes())
    assert [each.score for each in merged] == pytest.approx([each.score for each in after], rel=1e-2)


@pytest.mark.parametrize("build", [tiny_viconsformer, tiny_pat])
def test_bfloat16_and_a_device_map_load_and_answer(build, tmp_path):
    model, processor = build()
    model.save_pretrained(tmp_path)
    load = AutoModelForVisualQuestionAnswering.from_pretrained
    half = load(tmp_path, dtype=torch.bfloat16, device_map="auto")
    assert {weight.dtype for weight in half.parameters()} == {torch.bfloat16}
    loss = half(**batch(processor).to(half.device)).loss.item()
    assert loss == pytest.approx(model(**batch(processor)).loss.item(), rel=0.05)
    assert all(each.score > 0 for each in answer(half, processor, QUESTIONS, scenes()))


def test_a_model_with_layers_offloaded_to_disk_answers_alike(tmp_path):
    model, processor = tiny_viconsformer(use_pointer=True)
    model.save_pretrained(tmp_path)
    places = {name: "cpu" for name, _ in model.named_children() if name != "backbone"}
    places |= {f"backbone.{name}": "cpu" for name in ("shared", "encoder", "lm_head")}
    places |= {f"backbone.decoder.{name}": "cpu" for name in ("embed_tokens", "final_layer_norm", "dropout")}
    spread = type(model).from_pretrained(
        tmp_path, device_map=places | {"backbone.decoder.block": "disk"}, offload_folder=tmp_path / "disk"
    )
    assert torch.equal(spread.generate(**batch(processor)), model.generate(**batch(processor)))


def test_tensorboard_gets_the_loss_and_the_scores(cli, data_folder, tmp_path):
    more = ["--max_steps", 2, "--logging_steps", 1, "--max_new_tokens", 3, "--report_to", "tensorboard"]
    cli("train", "quickstart", "--data", data_folder, "--output", tmp_path, *more)
    tags = {
        tag for file in tmp_path.rglob("events.*") for tag in EventAccumulator(str(file)).Reload().Tags()["scalars"]
    }
    assert {"train/loss", "eval/exact_match", "eval/f1"} <= tags


def test_the_service_answers_and_refuses_what_is_no_picture():
    client = TestClient(runpy.run_path(str(ROOT / "examples/serve.py"))["app"])
    data = {"question": ["Cửa hàng này tên gì?"]}
    reply = client.post("/ask", data=data, files={"photo": (ROOT / "examples/shop.jpg").read_bytes()})
    assert [each["answer"] for each in reply.json()] == ["NGÂN MY"]
    assert client.post("/ask", data=data, files={"photo": b"text"}).status_code == 422


@pytest.mark.slow
def test_the_notebook_runs_and_writes_nothing_beside_the_data(tiny_checkpoint, tmp_path, monkeypatch):
    data = tmp_path / "input"
    monkeypatch.setattr(sys, "argv", ["", str(data), "--count", "3"])
    runpy.run_path(str(ROOT / "examples/make_parcel_photos.py"))
    before = sorted(data.rglob("*"))
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")  # so that it is put back
    cells = [
        "".join(cell["source"]) for cell in read_json(ROOT / "examples/finetune.ipynb")["cells"] if "outputs" in cell
    ]
    names = {}
    exec(cells[0], names)
    names |= {
        "SHEET": str(data / "sheet.csv"),
        "IMAGES": str(data / "images"),
        "OUTPUT": str(tmp_path / "run"),
        "MODEL": str(tiny_checkpoint),
        "STEPS": 2,
    }
    *statements, shown = "\n".join(cell for cell in cells[1:] if not cell.startswith("%")).splitlines()
    exec("\n".join(statements), names)
    assert eval(shown, names)._repr_png_().startswith(b"\x89PNG") and sorted(data.rglob("*")) == before
