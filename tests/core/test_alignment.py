from random import Random

from viconsformer.core.alignment import align


def test_a_run_is_preferred_to_scattered_matches():
    assert align("abc", "axbabcx") == [3, 4, 5]


def test_a_token_that_the_source_lacks_is_skipped():
    assert align("a?b", "bab") == [1, -1, 2]
    assert align("ab", "") == [-1, -1]


def test_doubt_decides_between_equal_runs():
    assert align("ab", "abab", [0.3, 0.3, 0, 0]) == [2, 3]


def test_the_shortcut_for_one_run_finds_the_path_of_the_full_search():
    rng = Random(0)
    for _ in range(300):
        source, answer = rng.choices("abc", k=rng.randint(1, 60)), rng.choices("abc", k=rng.randint(1, 5))
        assert align(answer, source) == align(answer, source, position_costs=[0.0] * len(source))
