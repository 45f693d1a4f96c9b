import random
import unicodedata

import pytest

from viconsformer.core.text import ACCENTED_LETTERS, normalize, split_words, strip_accents


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (unicodedata.normalize("NFD", "Việt Nam"), "việt nam"),
        ("HOÀ khoẻ Thuý thuỷ, uỷ", "hòa khỏe thúy thủy, ủy"),
        ("hoàn quý QUỲ thuyền hoài huỳnh", "hoàn quý quỳ thuyền hoài huỳnh"),
        ("Ðà\u00a0 Nẵ\u200bng\n", "đà nẵng"),
        ("“phở” gì ?", '"phở" gì?'),
        ("20 m²", "20 m²"),
    ],
)
def test_ways_of_typing_get_one_spelling(typed, expected):
    assert normalize(typed) == expected


def test_case_can_be_kept():
    assert normalize("HOÀ Thuý Ðà", lower_case=False) == "HÒA Thúy Đà"
    assert split_words(" Hoà\u00a0BÌNH ") == ["Hoà", "BÌNH"]


def test_normalising_is_stable_and_blind_to_composition_and_case():
    rng = random.Random(0)
    for _ in range(500):
        text = "".join(rng.choices(ACCENTED_LETTERS + "oauyeqhn  ?\u200b" * 15, k=12))
        plain = normalize(text)
        assert plain == normalize(plain) == normalize(unicodedata.normalize("NFD", text)) == normalize(text.upper())


def test_there_are_134_accented_letters_and_each_has_a_plain_one():
    assert len(set(ACCENTED_LETTERS)) == 134
    assert set(strip_accents(ACCENTED_LETTERS)) == set("adeiouyADEIOUY")
