import json
import pickle
import sys
import zipfile
from pathlib import Path

import pytest
import torch
from helpers import lines_scene, read_json, save_vit5_shaped, scenes, tiny_pat, tiny_viconsformer, write_json
from PIL import Image

from viconsformer import InputError, Scene, ViConsFormerForTextVQA, VQACollator, answer, load_scenes, pipeline
from viconsformer.core.errors import InputCutWarning
from viconsformer.core.question import Question
from viconsformer.data.readers.pictures import match_pictures
from viconsformer.data.readers.questions import read_questions
from viconsformer.training.examples import EpochExamples
from viconsformer.training.recipe import load_recipe
from viconsformer.utils import files


class Payload:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_new_layers_that_were_never_trained_do_not_answer(tmp_path):
    save_vit5_shaped(tmp_path)
    model, processor = ViConsFormerForTextVQA.from_backbone(tmp_path)
    for part in (model, processor):
        part.save_pretrained(tmp_path / "saved")
    with pytest.raises(InputError, match="never trained"):
        pipeline(tmp_path / "saved")(scenes()[0], "gì")
    model(**processor("gì", scenes()[0], "hoa", return_tensors="pt")).loss.backward()
    torch.optim.AdamW(model.parameters()).step()
    assert len(answer(model, processor, "gì", scenes()[0], max_new_tokens=2)) == 1
    model.save_pretrained(tmp_path / "saved")
    with pytest.raises(InputError, match=r"pointer.*never trained"):
        answer(type(model).from_pretrained(tmp_path / "saved", use_pointer=True), processor, "gì", scenes()[0])


def test_the_caller_is_told_how_much_was_cut():
    model, processor = tiny_viconsformer()
    with pytest.warns(InputCutWarning, match="3 words"):
        answer(model, processor.replace(max_scene_subwords=4), "gì", lines_scene("x z x z x"))
    with pytest.warns(InputCutWarning, match="1 regions"):
        tiny_pat()[1].replace(max_regions=3)("gì", scenes()[0])


def test_too_much_text_is_refused():
    assert len(Scene(["a " * 10_000], [[0, 0, 1, 1]]).words) == 10_000
    for text in ("a " * 10_001, "a" * 2_000_000):
        with pytest.raises(InputError, match="limit of 10,000 words"):
            Scene([text], [[0, 0, 1, 1]])


@pytest.mark.parametrize(
    ("name", "read"), [("q.json", read_questions), ("s.jsonl", load_scenes), ("r.yaml", load_recipe)]
)
def test_deep_nesting_is_refused(tmp_path, name, read):
    (tmp_path / name).write_text("[" * 200_000)
    with pytest.raises(InputError, match=f"{name}.*nested"):
        read(str(tmp_path / name))


@pytest.mark.parametrize(("name", "inner"), [("data.zip", "train.json"), ("train.xlsx", "xl/sharedStrings.xml")])
def test_a_file_that_unpacks_too_far_is_refused(tmp_path, monkeypatch, name, inner):
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 10_000)
    with zipfile.ZipFile(tmp_path / name, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(inner, " " * 10_001)
    with pytest.raises(InputError, match="unpacks to over"):
        read_questions(tmp_path / name, "train")


def test_a_file_name_cannot_reach_outside_the_pictures(tmp_path):
    (tmp_path / "images").mkdir()
    for name in ("secret.png", "images/a.png"):
        Image.new("RGB", (4, 4)).save(tmp_path / name)
    for name in ("../secret.png", str(tmp_path / "secret.png")):
        with pytest.raises(InputError, match="no picture"):
            match_pictures([Question("1", "1", "gì", (), "", name)], tmp_path / "images")


def test_no_recipe_or_checkpoint_runs_code(tmp_path):
    ran = tmp_path / "ran"
    (tmp_path / "recipe.yaml").write_text(f"data: !!python/object/apply:os.mkdir [{json.dumps(str(ran))}]")
    with pytest.raises(InputError, match="not valid YAML"):
        load_recipe(str(tmp_path / "recipe.yaml"))
    for part in tiny_pat():
        part.save_pretrained(tmp_path)
    (tmp_path / "needs_viconsformer.py").write_text(f"open({str(ran)!r}, 'w')")
    for name, auto in (("tokenizer_config.json", "AutoTokenizer"), ("processor_config.json", "AutoProcessor")):
        code = "needs_viconsformer.Code"
        write_json(
            tmp_path / name, read_json(tmp_path / name) | {"auto_map": {auto: [code, code] if "Tok" in auto else code}}
        )
    pipeline(tmp_path)
    (tmp_path / "model.safetensors").unlink()
    torch.save({"words.weight": Payload(ran)}, tmp_path / "pytorch_model.bin")
    with pytest.raises(InputError, match="cannot be loaded"):
        pipeline(tmp_path)
    assert not ran.exists()


def test_a_repeated_field_of_a_recipe_is_refused(tmp_path):
    (tmp_path / "recipe.yaml").write_text("training:\n  max_steps: 1\ntraining:\n  seed: 2\n")
    with pytest.raises(InputError, match="line 3: 'training' is given twice"):
        load_recipe(str(tmp_path / "recipe.yaml"))


def test_control_characters_do_not_reach_the_terminal(cli, tmp_path):
    questions = write_json(
        tmp_path / "q.json", [{"image_id": 1, "question": "gì", "answer": "a", "type": "\x1b[2J\x9b"}]
    )
    printed = cli("score", write_json(tmp_path / "a.json", {"0": "a"}), questions)
    printed += cli("score", tmp_path / "\x1b[2J.json", questions, status=1)
    assert printed.count(r"\x1b[2J") == 2 and not {"\x1b", "\x9b"} & set(printed)


def test_a_missing_extra_is_named(cli, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert '".[explain]"' in cli("explain", "photo.jpg", "gì", "--output", tmp_path / "a.png", status=1)


def test_training_examples_survive_the_trip_to_a_spawned_worker(data_folder):
    examples = EpochExamples(read_questions(data_folder, "train"), load_scenes(data_folder), 4, 0)
    collator = VQACollator(tiny_viconsformer()[1])
    expected = collator([examples[0], examples[1]])
    examples, collator = pickle.loads(pickle.dumps((examples, collator)))
    torch.testing.assert_close(collator([examples[0], examples[1]]), expected)
