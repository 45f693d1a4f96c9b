from random import Random

import numpy as np
import pytest

from viconsformer import Scene
from viconsformer.data.synthetic import ALL_KINDS, make_up
from viconsformer.processing.matches import MATCH_SIZE, Matches
from viconsformer.processing.quotes import QuoteFinder

ROWS = [("Cơm gà xé", "45.000"), ("Cơm gà", "40k/đĩa"), ("Bún bò Huế", "35.000đ")]
NEAREST_FIGURE_ON_THE_RIGHT, WORDS_LEFT_OUT = 15, 5


def menu(tilt=0.0):
    texts, boxes = [], []
    for row, cells in enumerate(ROWS):
        for left, text in zip((20, 400), cells, strict=True):
            right, top = left + 14 * len(text), 200 + 40 * row
            corners = [(left, top), (right, top), (right, top + 24), (left, top + 24)]
            texts.append(text)
            boxes.append([[x, y + tilt * x] for x, y in corners])
    return Scene(texts, boxes, width=600, height=600)


def features(scene, question):
    return Matches(scene.lines, scene.aspect, len(scene.words)).given(question.split())


@pytest.mark.parametrize(
    ("question", "quoted", "first"),
    [
        ("cơm gà giá bao nhiêu", "Cơm gà", 4),  # and not the start of the longer name above it
        ("com ga xe bn", "Cơm gà xé", 0),
        ("bún huế mấy tiền", "Bún Huế", 7),
        ("món nào 35k", "35.000đ", 10),
        ("món nào 40.000", "40k/đĩa", 6),
    ],
)
def test_the_best_quote_is_what_the_question_names(question, quoted, first):
    words = menu().words
    finder = QuoteFinder(words)
    best = finder.quotes(question.split(), finder.similarities(question.split()))[0]
    assert (" ".join(words[at].text for at in best.scene_words), best.scene_words[0]) == (quoted, first)


@pytest.mark.parametrize("tilt", [0, 0.1, -0.1])
@pytest.mark.parametrize(("dish", "price"), ROWS)
def test_a_dishs_price_is_marked_even_on_a_tilted_menu(dish, price, tilt):
    scene = menu(tilt)
    marks = features(scene, f"{dish.lower()} giá bao nhiêu")[: len(scene.words), NEAREST_FIGURE_ON_THE_RIGHT]
    assert scene.words[marks.argmax()].text == price


def test_a_dish_that_is_one_word_away_has_a_word_left_out():
    assert features(menu(), "bún bò viên giá bao nhiêu")[0, WORDS_LEFT_OUT] > 0
    assert features(menu(), "bún bò huế giá bao nhiêu")[0, WORDS_LEFT_OUT] == 0


def test_every_word_gets_a_bounded_row_whatever_is_asked():
    rng = Random(0)
    pictures = [make_up(kind, rng) for kind in ALL_KINDS]
    examples = [(each.scene, asked.question) for each in pictures for asked in each.ask(rng, 3, 0.3, extended=True)]
    for scene, question in [*examples, (Scene(), "tên gì"), (menu(), ""), (menu(), "? !")]:
        rows = features(scene, question)
        assert rows.shape == (len(scene.words) + len(question.split()) + 1, MATCH_SIZE)
        assert np.all((rows >= 0) & (rows <= 4))
