import random
import re
import subprocess
import sys
import zlib
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from viconsformer.core.errors import InputError
from viconsformer.core.text import ACCENTED_LETTERS, strip_accents
from viconsformer.data import synthetic
from viconsformer.data.synthetic import (
    ALL_KINDS,
    KINDS,
    Corpus,
    draw,
    make_data_set,
    make_up,
    type_casually,
    unlisted_name,
    word_question,
)
from viconsformer.data.synthetic.facts import read_field_table
from viconsformer.data.synthetic.grammar import Writer, read_grammar
from viconsformer.data.synthetic.markup import MarkupReader

MARKUP = re.compile(r"[{}<>\[\]|«»~]|//|&&|;;|::|\d\*")


@cache
def pictures(kind):
    rng = random.Random(0)
    return [make_up(kind, rng) for _ in range(150 if kind in KINDS else 60)]


@pytest.mark.parametrize("kind", ALL_KINDS)
def test_every_answer_can_be_copied_in_reading_order(kind):
    rng = random.Random(0)
    for picture in pictures(kind):
        for question, answer, _ in picture.ask(rng, 3) + picture.ask(rng, 3, extended=True):
            words = iter(word.text for word in picture.scene.words)
            assert answer and all(word in words for word in answer.split()), question


@pytest.mark.parametrize("kind", ALL_KINDS)
def test_no_markup_is_left_in_pictures_or_questions(kind):
    rng = random.Random(0)
    for picture in pictures(kind):
        asked = picture.ask(rng, 2, unanswerable=0.5) + picture.ask(rng, 2, unanswerable=0.5, extended=True)
        for text in (*picture.scene.texts, *(each.question for each in asked)):
            assert not MARKUP.search(text), text


@pytest.mark.parametrize(
    ("kind", "field", "pattern"),
    [
        ("shop", "phone", r"[\d ()+./-]+"),
        ("cover", "publisher", r"(nhà xuất bản|nxb) .+"),
        ("cover", "translator", r"((?!dịch).)+"),
        ("parcel", "tracking_code", r"[a-z]+\d+"),
    ],
)
def test_answers_leave_out_labels(kind, field, pattern):
    texts = [picture.fields[field].text for picture in pictures(kind) if field in picture.fields]
    assert len(texts) > 30
    assert [text for text in texts if not re.fullmatch(pattern, text.lower())] == []


def test_a_price_question_names_the_item_beside_that_price():
    rng = random.Random(0)
    checked = 0
    for picture in pictures("prices"):
        fields = {name: field.text for name, field in picture.fields.items()}
        for question, answer, type_ in picture.ask(rng, 3):
            if type_ == "price" and "only_price" not in fields:
                items = [fields[name.replace("price", "item")] for name, text in fields.items() if text == answer]
                assert any(item.strip(":").lower() in question.lower() for item in items)
                checked += 1
    assert checked > 100


@pytest.mark.parametrize("kind", ["shop", "cover"])
def test_an_unanswerable_question_is_about_nothing_in_the_picture(kind):
    rng = random.Random(0)
    for picture in pictures(kind):
        for _, answer, type_ in picture.ask(rng, 4, unanswerable=1):
            assert answer == ""
            assert type_ not in picture.fields


def test_a_price_list_is_also_asked_about_items_that_it_lacks():
    rng = random.Random(0)
    types = [asked.type for picture in pictures("prices") for asked in picture.ask(rng, 2, unanswerable=1)]
    assert types.count("price") > 20


def test_every_field_has_wordings_and_the_main_ones_have_thousands():
    rng = random.Random(0)
    for field in read_grammar("fields"):
        assert all(word_question(field, rng).strip("?. ") for _ in range(20))
    for field in ("name", "phone", "title", "author"):
        assert len({word_question(field, rng).lower().strip("?. ") for _ in range(3000)}) > 1200


def test_a_data_set_depends_on_its_seed_alone():
    questions, scenes = make_data_set(12, seed=1, kinds=KINDS)
    other_questions, other_scenes = make_data_set(12, seed=2, kinds=KINDS)

    assert questions == make_data_set(12, seed=1, kinds=KINDS)[0]
    assert {question.image_id for question in questions} == set(scenes)
    assert len({question.id for question in questions + other_questions}) == 96
    assert not {scene.texts for scene in scenes.values()} & {scene.texts for scene in other_scenes.values()}


def test_the_first_kinds_and_wordings_are_those_of_version_0_1():
    _, scenes = make_data_set(60, seed=0, kinds=KINDS, clutter=True)
    rng = random.Random(0)
    wordings = [word_question(field, rng) for field in ("name", "price", "title", "off_topic") * 25]

    assert zlib.crc32(repr([scene.texts for scene in scenes.values()]).encode()) == 3263131654
    assert zlib.crc32(repr(wordings).encode()) == 1799039096


def test_a_corpus_is_used_and_its_text_is_not_read_as_markup():
    rng = random.Random(0)
    corpus = Corpus(titles=["Zzz ~ {qq} // «x»"], publishers=["NXB Yyy"])
    texts = {field.text.lower() for _ in range(30) for field in make_up("cover", rng, corpus).fields.values()}
    assert {"zzz {qq} x", "nhà xuất bản yyy"} <= texts


def test_unknown_kinds_and_fields_are_refused_by_name():
    with pytest.raises(InputError, match="'tattoo'"):
        make_up("tattoo", random.Random(0))
    with pytest.raises(InputError, match="'colour'"):
        word_question("colour", random.Random(0))


def test_a_sticky_rule_keeps_its_form_but_not_its_numbers():
    writer = Writer({"row": "{=price}", "price": "{10-99}k | {10-99}đ"}, random.Random(0))
    prices = {writer.write("row") for _ in range(20)}
    assert len(prices) > 5
    assert len({price[-1] for price in prices}) == 1


def test_fields_nest_count_and_run_over_lines():
    reader = MarkupReader()
    words = reader.read("a «text «item# b», «item# c") + reader.read("d»» e")
    assert [word.text for word in words] == ["a", "b,", "c", "d", "e"]
    assert [word.fields for word in words] == [(), ("text", "item:1"), ("text", "item:2"), ("text", "item:2"), ()]


def test_making_scenes_imports_neither_pillow_nor_torch():
    script = f"import sys, {synthetic.__name__} as s; s.make_data_set(2, 0)"
    script += "; assert not {'PIL', 'torch'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("kind", ALL_KINDS)
def test_each_line_is_drawn_in_its_box(kind):
    pytest.importorskip("PIL")
    picture = pictures(kind)[0]
    image = draw(picture, random.Random(0))

    assert image.size == (picture.scene.width, picture.scene.height)
    for box in picture.scene.boxes * (image.size * 2):
        assert np.asarray(image.crop(tuple(box)).convert("L")).std() > 12


def test_the_fonts_have_every_letter_with_diacritics():
    image_font = pytest.importorskip("PIL.ImageFont")
    paths = list((Path(synthetic.__file__).parent / "fonts").glob("*.ttf"))
    assert paths
    for path in paths:
        font = image_font.truetype(path, 24)
        missing_glyph = bytes(font.getmask("\u4e00"))
        assert all(bytes(font.getmask(letter)) != missing_glyph for letter in ACCENTED_LETTERS)


def texts_of(picture, field):
    return [value.text for name, value in picture.fields.items() if re.fullmatch(rf"{field}(:\d+)?", name)]


def amount(text):
    return int(re.sub(r"\D", "", text))


def test_every_extended_field_has_wordings_and_every_kind_may_lack_only_those():
    rng = random.Random(0)
    asked_fields = {field for field, settings in read_field_table(extended=True).items() if settings["weight"]}
    for field in sorted(asked_fields):
        assert all(word_question(field, rng, extended=True).strip("?. ") for _ in range(40))
    for settings in map(read_grammar, ALL_KINDS):
        assert {*settings["may_lack"], *settings.get("may_also_lack", ()), *settings["never_has"]} <= asked_fields


def test_a_receipt_adds_up():
    receipts = [picture for picture in pictures("receipt") if "total" in picture.fields]
    assert len(receipts) > 40
    for receipt in receipts:
        rows, tax, rebate = (sum(map(amount, texts_of(receipt, field))) for field in ("line_total", "tax", "rebate"))
        assert amount(receipt.fields["total"].text) == rows + tax - rebate


def test_a_product_expires_after_it_is_made():
    pairs = [texts_of(label, "made") + texts_of(label, "expiry") for label in pictures("label")]
    days = [[re.findall(r"\d+", day)[::-1] for day in pair] for pair in pairs]
    both_dated = [pair for pair in days if [len(day) for day in pair] == [3, 3]]
    assert len(both_dated) > 15
    assert all(made < expiry for made, expiry in both_dated)


def test_the_parts_of_an_address_belong_to_its_own_branch():
    checked = 0
    for picture in pictures("branches"):
        assert "district" not in picture.fields
        for name, field in picture.fields.items():
            if re.fullmatch(r"district:\d", name):
                assert set(field.words) < set(picture.fields[name.replace("district", "address")].words)
                checked += 1
    assert checked > 30


@pytest.mark.parametrize(("kind", "key", "field"), [("menu", "item", "price"), ("branches", "branch_name", "address")])
def test_a_near_miss_names_nothing_that_is_listed(kind, key, field, monkeypatch):
    named = []

    def recording(asked_field, *arguments, **mentions):
        if asked_field == field:
            named.extend(mentions[rule] for rule in ("the_item", "it") if rule in mentions)
        return word_question(asked_field, *arguments, **mentions)

    monkeypatch.setattr(synthetic.questions, "word_question", recording)
    rng = random.Random(0)
    count = 0
    for picture in pictures(kind):
        named.clear()
        assert {asked.answer for asked in picture.ask(rng, 6, unanswerable=1)} == {""}
        for name in named:
            assert not any(set(name.lower().split()) <= set(text.lower().split()) for text in texts_of(picture, key))
        count += len(named)
    assert count > 30


@pytest.mark.parametrize(
    ("listed", "same", "other"),
    [
        ("Phở bò tái", "pho bo", "Phở gà"),
        ("45.000đ", "45k", "50k"),
        ("45000", "45 nghìn", "4 nghìn"),
        ("CS2:", "Cơ sở 2", "Cơ sở 3"),
    ],
)
def test_another_spelling_of_an_entry_is_no_near_miss(listed, same, other):
    assert unlisted_name([listed], [same], random.Random(0)) is None
    assert unlisted_name([listed], [same, other], random.Random(0)) == other


def test_extended_questions_come_in_english_abbreviated_and_without_diacritics():
    rng = random.Random(0)
    questions = [type_casually(word_question("expiry", rng, extended=True), rng).lower() for _ in range(400)]
    for sign in ("expir", "hsd", strip_accents("hạn sử dụng"), "hạn sử dụng"):
        assert any(sign in question for question in questions), sign


def test_a_price_keeps_its_value_in_another_spelling():
    rng = random.Random(0)
    typed = {type_casually("1.250.000 hay 45.000", rng) for _ in range(100)}
    assert {"1.250.000 hay 45k", "1.250.000 hay 45000"} <= typed
    assert all(text.startswith("1.250.000 hay 45") for text in typed)
