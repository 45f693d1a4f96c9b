import os

import pytest

from viconsformer import InputError
from viconsformer.utils.ownership import check_output, is_ours, write_output, writing_output


def test_our_own_file_is_replaced_even_after_its_folder_has_moved(tmp_path):
    write_output(tmp_path / "a" / "table.md", "first")
    (tmp_path / "a").rename(tmp_path / "b")
    write_output(tmp_path / "b" / "table.md", "second")
    assert (tmp_path / "b" / "table.md").read_text() == "second"


@pytest.mark.parametrize("was_ours", [False, True])
def test_a_strangers_file_and_an_edited_one_are_kept(tmp_path, was_ours):
    path = tmp_path / "table.md"
    if was_ours:
        write_output(path, "a table")
    path.write_text("my notes")
    with pytest.raises(InputError, match="did not write it"):
        write_output(path, "another table")
    assert path.read_text() == "my notes"


def test_an_input_is_kept_even_if_we_wrote_it(tmp_path):
    write_output(tmp_path / "answers.csv", "ID,Answer")
    with pytest.raises(InputError, match="is an input"):
        check_output(tmp_path / "answers.csv", inputs=["owner/data", tmp_path / ".." / tmp_path.name / "answers.csv"])


def test_a_failed_write_leaves_the_earlier_file_ours(tmp_path):
    path = tmp_path / "table.md"
    write_output(path, "first")
    with pytest.raises(KeyboardInterrupt), writing_output(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert path.read_text() == "first" and is_ours(path)


def test_only_old_drafts_of_ours_are_swept_away(tmp_path):
    old, recent = (tmp_path / f".a.json.{digit * 32}.partial" for digit in "01")
    foreign = tmp_path / ".film.mp4.partial"
    for path in (old, recent, foreign):
        path.write_text("x")
    for path in (old, foreign):
        os.utime(path, (0, 0))
    write_output(tmp_path / "a.json", "{}")
    assert set(tmp_path.glob(".*.partial")) == {recent, foreign}
