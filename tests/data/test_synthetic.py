import random
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from viconsformer.core.errors import InputError
from viconsformer.core.text import ACCENTED_LETTERS
from viconsformer.data import synthetic
from viconsformer.data.synthetic import KINDS, Corpus, draw, make_data_set, make_up, word_question
from viconsformer.data.synthetic.grammar import Writer, read_grammar
from viconsformer.data.synthetic.markup import MarkupReader

MARKUP = re.compile(r"[{}<>\[\]|«»~]|//|&&|;;|::|\d\*")


@cache
def pictures(kind):
    rng = random.Random(0)
    return [make_up(kind, rng) for _ in range(150)]


@pytest.mark.parametrize("kind", KINDS)
def test_every_answer_can_be_copied_in_reading_order(kind):
    rng = random.Random(0)
    for made_up in pictures(kind):
        for question, answer, _ in made_up.ask(rng, 6):
            words = iter(word.text for word in made_up.scene.words)
            assert answer and all(word in words for word in answer.split()), question


@pytest.mark.parametrize("kind", KINDS)
def test_no_markup_is_left_in_pictures_or_questions(kind):
    rng = random.Random(0)
    for made_up in pictures(kind):
        for text in (*made_up.scene.texts, *(asked.question for asked in made_up.ask(rng, 4, unanswerable=0.5))):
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
    texts = [made_up.fields[field].text for made_up in pictures(kind) if field in made_up.fields]
    assert len(texts) > 30
    assert [text for text in texts if not re.fullmatch(pattern, text.lower())] == []


def test_a_price_question_names_the_item_beside_that_price():
    rng = random.Random(0)
    checked = 0
    for made_up in pictures("prices"):
        fields = {name: field.text for name, field in made_up.fields.items()}
        for question, answer, type_ in made_up.ask(rng, 3):
            if type_ == "price" and "only_price" not in fields:
                items = [fields[name.replace("price", "item")] for name, text in fields.items() if text == answer]
                assert any(item.strip(":").lower() in question.lower() for item in items)
                checked += 1
    assert checked > 100


@pytest.mark.parametrize("kind", ["shop", "cover"])
def test_an_unanswerable_question_is_about_nothing_in_the_picture(kind):
    rng = random.Random(0)
    for made_up in pictures(kind):
        for _, answer, type_ in made_up.ask(rng, 4, unanswerable=1):
            assert answer == ""
            assert type_ not in made_up.fields


def test_a_price_list_is_also_asked_about_items_that_it_lacks():
    rng = random.Random(0)
    types = [asked.type for made_up in pictures("prices") for asked in made_up.ask(rng, 2, unanswerable=1)]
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


def test_a_corpus_is_used_and_its_text_is_not_read_as_markup():
    rng = random.Random(0)
    corpus = Corpus(titles=["Zzz ~ {qq} // «x»"], publishers=["NXB Yyy"])
    texts = {field.text.lower() for _ in range(30) for field in make_up("cover", rng, corpus).fields.values()}
    assert {"zzz {qq} x", "nhà xuất bản yyy"} <= texts


def test_unknown_kinds_and_fields_are_refused_by_name():
    with pytest.raises(InputError, match="'poster'"):
        make_up("poster", random.Random(0))
    with pytest.raises(InputError, match="'colour'"):
        word_question("colour", random.Random(0))


def test_a_sticky_rule_keeps_its_form_but_not_its_numbers():
    writer = Writer({"row": "{=price}", "price": "{10-99}k | {10-99}đ"}, random.Random(0))
    prices = {writer.write("row") for _ in range(20)}
    assert len(prices) > 5
    assert len({price[-1] for price in prices}) == 1


def test_marks_nest_count_and_run_over_lines():
    reader = MarkupReader()
    words = reader.read("a «text «item# b», «item# c") + reader.read("d»» e")
    assert [word.text for word in words] == ["a", "b,", "c", "d", "e"]
    assert [word.fields for word in words] == [(), ("text", "item:1"), ("text", "item:2"), ("text", "item:2"), ()]


def test_making_scenes_imports_neither_pillow_nor_torch():
    script = f"import sys, {synthetic.__name__} as s; s.make_data_set(2, 0)"
    script += "; assert not {'PIL', 'torch'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("kind", KINDS)
def test_each_line_is_drawn_in_its_box(kind):
    pytest.importorskip("PIL")
    made_up = pictures(kind)[0]
    picture = draw(made_up, random.Random(0))

    assert picture.size == (made_up.scene.width, made_up.scene.height)
    for box in made_up.scene.boxes * (picture.size * 2):
        assert np.asarray(picture.crop(tuple(box)).convert("L")).std() > 12


def test_the_fonts_have_every_accented_letter():
    image_font = pytest.importorskip("PIL.ImageFont")
    paths = list((Path(synthetic.__file__).parent / "fonts").glob("*.ttf"))
    assert paths
    for path in paths:
        font = image_font.truetype(path, 24)
        missing_glyph = bytes(font.getmask("\u4e00"))
        assert all(bytes(font.getmask(letter)) != missing_glyph for letter in ACCENTED_LETTERS)
