from viconsformer.core.alignment import align


def test_a_run_is_preferred_to_scattered_matches():
    assert align("abc", "axbabcx") == [3, 4, 5]


def test_a_token_that_the_source_lacks_is_skipped():
    assert align("a?b", "bab") == [1, -1, 2]
    assert align("ab", "") == [-1, -1]


def test_doubt_decides_between_equal_runs():
    assert align("ab", "abab", [0.3, 0.3, 0, 0]) == [2, 3]
