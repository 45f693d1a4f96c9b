import random

import pytest

from viconsformer import InputError, score
from viconsformer.metrics.scores import SCORE_NAMES, flat_scores, format_scores


@pytest.mark.parametrize(
    ("prediction", "reference", "published", "fair"),
    [
        ("Hà Nội.", " hà nội", (100, 100), (100, 100)),
        ("1.5", "15", (100, 100), (0, 0)),
        ("hòa", "hoà", (0, 0), (100, 100)),
        ("Ðà", "Đà", (0, 0), (100, 100)),
        ("a - b", "a b", (0, 100), (100, 100)),
        ("a a b", "a c d", (0, 40), (0, 40)),  # sets: 2 * 1 / (2 + 3)
        ("", "a", (0, 0), (0, 0)),
    ],
)
def test_worked_values(prediction, reference, published, fair):
    report = score([prediction], [reference])
    assert (tuple(report["published"].values()), tuple(report["fair"].values())) == (published, fair)


@pytest.mark.parametrize(
    ("prediction", "references", "expected"),
    [
        ("Coca Cola", ["Coca Cola Company", "coca  cola "], 100),
        ("CocaCola", ["Coca Cola", "Coca Cola Company"], 100 * 8 / 9),
        ("kitten", ["sitting"], 100 * 4 / 7),
        ("abxy", ["abcd"], 0),  # exactly at the threshold
        ("1.500", ["1500"], 80),
        ("ho\u0300a", ["hòa"], 100),
        ("", [""], 100),
        ("", ["a"], 0),
    ],
)
def test_worked_values_of_anls(prediction, references, expected):
    assert score([prediction], [references])["anls"] == pytest.approx(expected)


def test_precision_and_recall_are_those_of_the_closest_reference():
    references = [["a b c d e f g h", "a"]]  # F1 is 2/3 and 2/5
    best, mean = (flat_scores(score(["a b c d"], references, aggregate=name)) for name in ("best", "mean"))
    assert (best["precision"], best["recall"]) == (100, 50)
    assert (mean["precision"], mean["recall"]) == (62.5, 75)
    assert tuple(best) == SCORE_NAMES


def test_the_table_starts_with_exact_match_and_f1():
    header, row = format_scores(score(["hoà bình"], ["hòa bình a b"])).splitlines()
    assert header.startswith("     questions  published EM  published F1  fair EM  fair F1  published P  published R")
    assert row.split() == ["all", "1", "0.00", "33.33", "0.00", "66.67", "50.00", "25.00", "100.00", "50.00", "0.00"]


def test_several_references_give_the_best_or_equation_9():
    references = [["a", "a", "b", "c"]]
    assert score(["a"], references)["published"]["exact_match"] == 100
    assert score(["a"], references, aggregate="mean")["published"]["exact_match"] == 50


def test_the_overall_score_is_a_mean_over_questions_not_types():
    report = score(["a", "a", "a", "x"], ["a"] * 4, ["easy", "easy", "easy", "hard"])
    assert report["published"]["exact_match"] == 75
    assert {kind: row["fair"]["f1"] for kind, row in report["by_type"].items()} == {"easy": 100, "hard": 0}


def test_references_score_100_against_themselves():
    rng = random.Random(0)
    texts = ["".join(rng.choices("aò1. -Ð", k=rng.randint(0, 6))) for _ in range(300)]
    report = score(texts, texts)
    assert report["published"] == report["fair"] == {"exact_match": 100, "f1": 100}


def test_unequal_lengths_are_refused():
    with pytest.raises(InputError, match="1 predictions for 2 questions"):
        score(["a"], ["a", "b"])


def test_the_evaluate_metrics_give_the_same_for_any_batching(tmp_path):
    from viconsformer.metrics.wrappers import ExactMatch, TokenF1

    exact = ExactMatch(cache_dir=str(tmp_path))
    exact.add_batch(predictions=["a", "hoà", "c"], references=[["a"], ["x", "hòa"], ["c"]])
    exact.add_batch(predictions=["d"], references=[["e"]])
    assert exact.compute(comparison="fair") == {"exact_match": 75}
    assert TokenF1(cache_dir=str(tmp_path)).compute(predictions=["aa b"], references=["aa c"]) == {"f1": 50}
