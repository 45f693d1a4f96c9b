import importlib
import json
import random
import shutil
from collections import Counter

import pytest
import torch
from helpers import ROOT, tiny_viconsformer, write_json
from safetensors.torch import load_file

from viconsformer import Scene, load_scenes
from viconsformer.core.question import Question
from viconsformer.data.readers.questions import read_questions
from viconsformer.data.synthetic import ALL_KINDS, Asked, make_up
from viconsformer.data.synthetic.trimming import trimmed
from viconsformer.inference.checkpoints import load_checkpoint
from viconsformer.processing.layout import bare

SCRIPTS = ROOT / "scripts/starter"
SHARED = ROOT.parent / "shared/data"
DEV_WORDING = "Quán này tên là gì?"
MENU = ["Phở bò tái", "45.000", "Phở gà", "40.000", "Bún bò viên", "35.000", "Bún chả", "50.000"]
RECEIPT = ["Siêu thị Hoa Mai", "12 Lê Lợi, Huế", "Ngày:02/03/2024 08:15", "Tổng cộng", "17.800"]


def script(name):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(SCRIPTS)
        return importlib.import_module(name)


def column_of(texts):
    boxes = [[10, 40 * row, 20 + 12 * len(text), 40 * row + 30] for row, text in enumerate(texts)]
    return Scene(texts, boxes, line_ids=range(len(texts)), width=400, height=400)


def unanswerable_questions():
    return [question for questions in script("dev_sets").read_unanswerable().values() for question in questions]


def write_set(path, file_name, rows, texts=None, boxes=True):
    """One picture's questions, each as its text, its answer and its type."""
    annotations = [
        {"id": number, "image_id": 1, "question": question, "answers": [answer], "type": kind}
        for number, (question, answer, kind) in enumerate(rows)
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    write_json(path, {"images": [{"id": 1, "filename": file_name}], "annotations": annotations})
    if texts:
        scene = column_of(texts) if boxes else Scene(texts)
        (path.parent / "ocr.jsonl").write_text(json.dumps({"image_id": 1} | scene.to_dict()) + "\n")


@pytest.fixture
def sets(tmp_path, monkeypatch):
    """Every data set, with the same picture id in each, and a stand-in for the OCR."""
    folder = tmp_path / "sets"
    prices = [
        (f"{dish.lower()} giá bao nhiêu ?", price, "price") for dish, price in zip(MENU[::2], MENU[1::2], strict=True)
    ]
    write_set(folder / "menus/train.json", "1.jpg", [*prices, ("món nào có giá 40.000 ?", "PHỞ GÀ", "dish")])
    write_set(folder / "menu-lines/train.json", "1.jpg", prices, MENU)
    write_set(folder / "receipts/train.json", "1.jpg", [("ai", RECEIPT[0], "seller"), ("tổng", "17.800", "total")])
    write_set(folder / "book-covers/train.json", "1.jpg", [("tên sách", "Mùa Hè", "title")], ["Mùa Hè", "Tập 2"])
    people = [(DEV_WORDING.lower(), "Hoa Mai", "text"), ("tiệm hoa nào đây ?", "Hoa Mai", "text")]
    write_set(folder / "openvivqa-short/train.json", "1.jpg", people, ["Tiệm", "Hoa", "Mai"], boxes=False)
    write_set(folder / "openvivqa-short/dev.json", "1.jpg", [("biển ghi chữ nào ?", "Hoa Mai", "text")])
    in_full = [("cái ô màu gì ?", "màu đỏ", "not_in_ocr"), ("quán cơm tên gì ?", "quán cơm tên sen", "not_in_ocr")]
    write_set(folder / "openvivqa/train.json", "1.jpg", in_full)
    with_other_text = json.loads((folder / "openvivqa/train.json").read_text(encoding="utf-8"))
    with_other_text["annotations"].append(with_other_text["annotations"][0] | {"id": 9, "image_id": 2})
    with_other_text["images"].append({"id": 2, "filename": "2.jpg"})
    write_json(folder / "openvivqa/train.json", with_other_text)
    with (folder / "openvivqa-short/ocr.jsonl").open("a") as file:
        file.write(json.dumps({"image_id": 2, "texts": ["Lối", "vào"]}) + "\n")
    for name, path in script("dev_sets").PHOTO_SETS.items():
        file_name = script("dev_sets").read_unanswerable()[name][0].file_name
        write_set(folder / path, file_name, [(DEV_WORDING, "Zzyzx", "title")])
    (folder / "text").mkdir()
    books = "title,author,publisher\nMưa - The Long Rain,An Bình,NXB Trẻ\nZzyzx,An Bình,NXB Trẻ\n"
    (folder / "text/books.csv").write_text(books, encoding="utf-8")
    (folder / "text/treebank-train.txt").write_text("hôm_nay trời rất đẹp\n", encoding="utf-8")

    def extract(files, path, extractors):
        training = {"menus/1.jpg": MENU, "receipts/1.jpg": RECEIPT}
        return {file.name: column_of(training.get(file.name, ["Zzyzx"])) for file in files}

    monkeypatch.setattr(script("photos"), "extract", extract)
    monkeypatch.setattr(script("covers"), "_LENDERS", 5)
    monkeypatch.setattr(script("receipts"), "_LENDERS", 5)
    return folder


@pytest.fixture
def data(sets, tmp_path):
    script("read_photos").main([str(sets), str(tmp_path / "data")])
    return tmp_path / "data"


def test_training_has_nothing_of_dev_and_only_answers_that_can_be_copied(sets, data):
    dev = read_questions(data / "dev", "dev")
    photo_sets = script("dev_sets").PHOTO_SETS
    assert {each.type for each in dev} == {"openvivqa-text", *photo_sets, *(f"unanswerable-{n}" for n in photo_sets)}
    assert all(each.image_id in load_scenes(data / "dev") for each in dev[::20])

    mixture, rng = script("mixture").Mixture(sets, data, seed=0), random.Random(0)
    dev_wordings = {bare(each.question) for each in dev}
    for source in script("mixture").SHARES:
        pictures = [mixture.picture(rng, source) for _ in range(12)]
        assert any(picture.asked for picture in pictures), source
        for scene, asked in pictures:
            text = " ".join(scene.texts).lower()
            assert "zzyzx" not in text
            for question, answer, _ in asked:
                assert bare(question) not in dev_wordings
                assert all(word in text for word in answer.lower().split())


def test_a_stopped_training_ends_with_the_same_weights(sets, data, backbone, tmp_path, monkeypatch):
    monkeypatch.setattr(script("train"), "_PICTURES_FOR_VOCABULARY", 3)
    monkeypatch.setattr(script("batches"), "BATCHES_IN_A_POOL", 2)
    options = ["--backbone", backbone("bert"), "--layers", 1, "--steps", 5, "--save_steps", 3, "--batch_size", 2]
    command = list(map(str, [sets, data, tmp_path / "run", *options, "--dropout", 0, "--workers", 0]))
    weights = tmp_path / "run/model/model.safetensors"
    script("train").main(command)
    whole = {name: weight.clone() for name, weight in load_file(weights).items()}
    shutil.rmtree(tmp_path / "run/checkpoint-5")
    weights.unlink()

    script("train").main(command)
    torch.testing.assert_close(load_file(weights), whole)


def test_compacted_weights_load_as_float32_within_the_tolerance(tmp_path, monkeypatch):
    monkeypatch.setattr(script("compact"), "_LEAST_SIZE", 100)
    model, processor = tiny_viconsformer()
    model.save_pretrained(tmp_path)
    processor.save_pretrained(tmp_path)
    script("compact").main([str(tmp_path), "--tolerance", "0.03"])

    assert torch.float8_e4m3fn in {weight.dtype for weight in load_file(tmp_path / "model.safetensors").values()}
    loaded = load_checkpoint(tmp_path)[0].state_dict()
    for name, weight in model.state_dict().items():
        assert loaded[name].dtype == torch.float32
        assert (loaded[name] - weight).norm() <= 0.03 * weight.norm()


def test_renaming_changes_a_picture_and_its_questions_alike():
    renamer = script("word_runs").Renamer([])
    renamer._common, renamer._names = {"quan", "ten"}, ["lộc", "phát"]
    asked = [Asked("quán sepia số mấy ?", "0987", "text"), Asked("quán tên gì ?", "SEPIA", "text")]
    results = [renamer.rename(["QUÁN", "SEPIA", "0987"], asked, random.Random(seed)) for seed in range(10)]
    for (kind, name, phone), (by_name, for_name) in results:
        assert (kind, by_name.answer, for_name.answer) == ("QUÁN", phone, name)
        assert by_name.question == f"quán {name.lower()} số mấy ?"
    assert {words[1] for words, _ in results} == {"SEPIA", "LỘC", "PHÁT"}


@pytest.mark.parametrize(
    ("question", "sentence", "answer"),
    [
        ("quán ánh hồng nằm ở đường nào ?", "quán ánh hồng nằm ở đường phạm viết chánh", "phạm viết chánh"),
        ("nhà hàng này tên gì ?", "nhà hàng này tên là hải sản sepia", "hải sản sepia"),
        ("có ai ở đây ?", "không có ai", None),
    ],
)
def test_a_sentences_short_answer_is_what_its_question_did_not_say(question, sentence, answer):
    statement = script("statements").statement_of(Question("", "", question, (sentence,)))
    assert (statement and " ".join(statement.words[at] for at in statement.answer)) == answer


def test_no_generated_question_contains_an_unanswerable_dev_wording():
    held_out = [bare(question.question) for question in unanswerable_questions()]
    assert len(set(held_out)) == len(held_out) > 200
    rng = random.Random(0)
    pictures = [make_up(kind, rng, clutter=False) for kind in ALL_KINDS * 8]
    asked = [each for picture in pictures for each in picture.ask(rng, 20, unanswerable=0.6, extended=True)]
    generated = "|".join(bare(each.question) for each in asked)
    assert [wording for wording in held_out if wording in generated] == []


def test_an_unanswerable_dev_wording_is_kept_out_of_training_however_it_is_typed(sets):
    wordings = [question.question for question in unanswerable_questions()]
    asked = [Asked(text, "", "") for wording in wordings for text in (wording, wording.upper().strip("?"))]
    picture = script("asked_picture").AskedPicture(column_of(MENU), [*asked, Asked("có gì", "", "")])
    held_out = script("dev_sets").dev_wordings(sets)

    finished = script("finishing").finish(picture, held_out, may_lose_boxes=False, rng=random.Random(0))
    assert [bare(each.question) for each in finished.asked] == ["cogi"]


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs the public data sets")
def test_the_unanswerable_questions_are_about_dev_photos_in_wordings_that_people_did_not_use():
    for name, questions in script("dev_sets").read_unanswerable().items():
        photos = {question.file_name for question in read_questions(SHARED / script("dev_sets").PHOTO_SETS[name])}
        assert {question.file_name for question in questions} <= photos
    training = [each for name in ("openvivqa", "book-covers") for each in read_questions(SHARED / name, "train")]
    held_out = script("dev_sets").HeldOut(question.question for question in unanswerable_questions())
    assert [each.question for each in training if each.question in held_out] == []


@pytest.mark.parametrize(
    ("spellings", "found"),
    [(["02/03/2024"], "02/03/2024"), (["17800", "17.800", "17"], "17.800"), (["7.800"], None), (["17", "03"], None)],
)
def test_a_figure_is_found_whole_or_not_at_all(spellings, found):
    assert script("matching").find_figure(column_of(RECEIPT), spellings) == found


def test_a_label_is_found_as_it_was_misread_without_the_logo_between_its_lines():
    scene = column_of(["HÓA ĐƠN", "Số 12 đuờng Lê Lơi,", "Zummy", "phường Vĩnh Ninh, Hue", "Tổng"])
    find_words = script("matching").find_words
    found = find_words(scene, "Số 12 đường Lê Lợi, phường Vĩnh Ninh, Huế", min_similarity=0.7)
    assert found == "Số 12 đuờng Lê Lơi, phường Vĩnh Ninh, Hue"
    assert find_words(scene, "95 Lạch Tray, Hải Phòng", min_similarity=0.7) is None


def test_a_repriced_menu_answers_with_the_price_beside_the_dish_and_declines_other_dishes(monkeypatch):
    menus = script("menus")
    labels = [
        Question("", "1", f"{dish.lower()} giá bao nhiêu ?", (price,), "price", "1.jpg")
        for dish, price in [*zip(MENU[::2], MENU[1::2], strict=True), ("Lẩu dê", "45.000")]
    ]
    monkeypatch.setattr(menus, "ask_for", lambda field, answer, rng, **named: (named.get("the_item"), answer, field))
    source = menus.Menus(menus.align_menus(labels, {"1.jpg": column_of(MENU)}, is_transcribed=False), ["phở cuốn"])
    answers = Counter()
    for index in range(20):
        scene, asked = source.picture(index, random.Random(index))
        price_of = dict(zip(map(str.lower, scene.texts[::2]), scene.texts[1::2], strict=True))
        for dish, answer, field in asked:
            if field == "price":
                assert dish != "lẩu dê"  # it is labelled, but was not read
                assert answer == price_of.get(dish, "")
                answers[answer] += 1
    assert answers[""] > 10 and len(answers) > 15


def test_a_misread_scene_holds_each_answer_as_it_was_misread():
    rng = random.Random(0)
    changed = 0
    for kind in ALL_KINDS * 6:
        clean = make_up(kind, rng)
        picture = script("asked_picture").AskedPicture(clean.scene, clean.ask(rng, 4))
        scene, asked = script("misreading").misread(picture, rng)
        text = " ".join(scene.texts)
        assert all(word in text for each in asked for word in each.answer.split())
        changed += len(set(asked) - set(picture.asked))
    assert changed > 15


def test_words_laid_out_as_a_sign_keep_their_order():
    words = " ".join(RECEIPT + MENU).upper().split()
    for seed in range(20):
        scene = script("sign_layout").lay_out_as_sign(words, ["HOA MAI", ""], random.Random(seed))
        assert scene.has_boxes and [word.text for word in scene.words] == words


@pytest.mark.parametrize(
    ("kind", "answer", "expected"),
    [
        ("price", "gà.....45.000đ/đĩa", "45.000đ"),
        ("item", "12.Phở gà.....45.000", "Phở gà"),
        ("address", "12/3 Lê Lợi,", "12/3 Lê Lợi"),
    ],
)
def test_an_answer_loses_what_only_shares_a_word_with_it(kind, answer, expected):
    assert trimmed(answer, kind) == expected


def test_contrasting_questions_have_different_answers_and_name_their_branch():
    contrasts, rng = script("contrasts"), random.Random(0)
    asked_of_each = [
        contrasts._contrasting(make_up("branches", rng, clutter=False), ("address", "phone"), rng) for _ in range(10)
    ]
    assert sum(len(asked) > 1 for asked in asked_of_each) > 5
    for asked in asked_of_each:
        assert len({each.answer for each in asked}) == len(asked)
        assert all(any(word in bare(each.question) for word in ("coso", "chinhanh", "cs", "cn")) for each in asked)


def test_a_real_picture_lacks_only_the_fields_of_which_it_has_no_sign():
    scene = column_of([*RECEIPT, "MẬT KHẨU: hoamai", "Tiền thối 2.200"])
    assert script("lacking").lacking_fields(scene, ["wifi", "email", "change", "tax"]) == ["email", "tax"]
