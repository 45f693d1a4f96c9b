"""Workbooks and sheets as people really keep them."""

import zipfile
from random import Random

import pytest
from openpyxl import Workbook

from viconsformer import InputError, Scene, load_questions
from viconsformer.core.scene_set import SceneSet
from viconsformer.data.readers.questions import read_question_file, read_questions
from viconsformer.data.spelling import SheetNumber, spelt_as_in

HEADER = ["ảnh", "Tên gì?", "Giá?"]


def save_workbook(path, sheets, merges=(), hidden=()):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    for cells in merges:
        book.worksheets[0].merge_cells(cells)
    book.save(path)
    return path


def contents(path):
    return [(question.image_id, question.question, *question.answers) for question in read_questions(path)]


def test_a_merged_cell_holds_for_all_that_it_covers(tmp_path):
    rows = [["Ảnh"], HEADER, ["Quận 1"], ["a.jpg", "Lan", "5k"], ["b.jpg", None, "6k"], ["c.jpg", "không rõ"]]
    path = save_workbook(tmp_path / "q.xlsx", {"A": rows}, merges=["A1:C1", "A3:C3", "B4:B5", "B6:C6"])
    assert [row[2] for row in contents(path)] == ["Lan", "5k", "Lan", "6k", "không rõ", "không rõ"]


def test_a_merged_picture_serves_each_of_its_questions(tmp_path):
    rows = [["ảnh", "câu hỏi", None, "trả lời"], ["a.jpg", "Ai?", None, "Lan"], [None, "Đâu?", None, "Huế"]]
    path = save_workbook(tmp_path / "q.xlsx", {"A": rows}, merges=["A2:A3", "B1:C1", "B2:C2"])
    assert contents(path) == [("a.jpg", "Ai?", "Lan"), ("a.jpg", "Đâu?", "Huế")]


@pytest.mark.parametrize(
    ("corner", "merges"), [(["ảnh", None], ["A1:A2"]), (["ảnh", None], []), ([None, "ảnh"], []), (["ảnh", ""], None)]
)
def test_a_header_of_two_rows_gives_each_question_its_group(tmp_path, corner, merges):
    rows = [
        [corner[0], "Người gửi", "", "Người nhận", ""],
        [corner[1], "tên?", "ở đâu?", "tên?", "ở đâu?"],
        ["a.jpg", "Lan", "Huế", "Mai", "Vinh"],
    ]
    if merges is None:
        path = tmp_path / "q.csv"
        path.write_text("".join(",".join(row) + "\n" for row in rows), "utf-8")
    else:
        path = save_workbook(tmp_path / "q.xlsx", {"A": rows}, merges=["B1:C1", "D1:E1", *merges])
    assert dict(row[1:] for row in contents(path)) == {
        "Người gửi tên?": "Lan",
        "Người gửi ở đâu?": "Huế",
        "Người nhận tên?": "Mai",
        "Người nhận ở đâu?": "Vinh",
    }


def test_every_visible_sheet_with_a_header_is_read(tmp_path):
    sheets = {
        "Nháp": [HEADER[:2], ["z.jpg", "cũ"]],
        "Hướng dẫn": [["Điền vào hai trang sau"]],
        "Tháng 1": [HEADER[:2], ["a.jpg", "Lan"]],
        "Tháng 2": [["câu hỏi", "photo", "đáp án"], ["Ai?", "b.jpg", "Mai"]],
    }
    path = save_workbook(tmp_path / "q.xlsx", sheets, hidden=["Nháp"])
    assert contents(path) == [("a.jpg", "Tên gì?", "Lan"), ("b.jpg", "Ai?", "Mai")]


@pytest.mark.parametrize(
    ("second", "message"),
    [({"Tiếp": [["b.jpg", "Mai"]]}, "'Tiếp' lists pictures"), ({"Test": [HEADER, ["b.jpg", "Mai"]]}, "like splits")],
)
@pytest.mark.parametrize("first", ["Train", "Sheet1"])
def test_a_sheet_is_neither_dropped_nor_mixed_into_training(tmp_path, first, second, message):
    with pytest.raises(InputError, match=message):
        read_questions(save_workbook(tmp_path / "q.xlsx", {first: [HEADER, ["a.jpg", "Lan"]]} | second))


@pytest.mark.parametrize(
    ("value", "message"), [("#N/A", "the error #N/A"), ("=1+1", "B2 holds a formula"), (1.25e17, "B2.*over 15 digits")]
)
def test_a_lost_value_is_refused_only_in_a_column_that_is_read(tmp_path, value, message):
    rows = [["ảnh", "Giá?", "ghi chú"], ["a.jpg", value], ["b.jpg", "5k", value]]
    path, faults = save_workbook(tmp_path / "q.xlsx", {"A": rows}), []
    with pytest.raises(InputError, match=f"q.xlsx, sheet 'A', row 2: .*{message}"):
        read_questions(path)
    assert [question.answers for question in read_question_file(path, faults)] == [("5k",)] and len(faults) == 1


@pytest.mark.parametrize(
    ("kind", "result", "expected"), [("str", "LAN", "LAN"), ("str", "", ""), ("n", "2", "2"), ("n", "0", None)]
)
def test_a_formula_gives_its_saved_value_unless_that_is_a_placeholder(tmp_path, kind, result, expected):
    bare = save_workbook(tmp_path / "bare.xlsx", {"A": [HEADER[:2], ["a.jpg", "=X1"]]})
    with zipfile.ZipFile(bare) as source, zipfile.ZipFile(tmp_path / "q.xlsx", "w") as target:
        for name in source.namelist():
            text = source.read(name).decode().replace('<c r="B2">', f'<c r="B2" t="{kind}">')
            for empty in ("<v />", "<v/>", "<v></v>"):
                text = text.replace(empty, f"<v>{result}</v>")
            target.writestr(name, text)
    if expected is None:
        with pytest.raises(InputError, match="no saved value"):
            read_questions(tmp_path / "q.xlsx")
    else:
        assert contents(tmp_path / "q.xlsx") == [("a.jpg", "Tên gì?", expected)]


def test_a_total_a_side_note_and_no_break_spaces_change_nothing(tmp_path):
    rows = [["ảnh", "Tên\u00a0gì?"], ["a.jpg", "Hoa\u00a0Mai", "xem lại"], [None, None, "ghi chú"], ["Tổng cộng", 1]]
    assert contents(save_workbook(tmp_path / "q.xlsx", {"A": rows})) == [("a.jpg", "Tên gì?", "Hoa Mai")]


@pytest.mark.parametrize("heading", ["Tên file", "Hình ảnh", "image_path", "Ảnh:", "Bản chụp hóa đơn"])
@pytest.mark.parametrize("separator", ",;")
def test_the_column_of_pictures_is_found_under_any_heading(tmp_path, heading, separator):
    text = f"Sổ tay\nCâu hỏi,{heading},Trả lời\nAi?,a.jpg,Lan\n".replace(",", separator)
    (tmp_path / "q.csv").write_text(text, "utf-8")
    assert contents(tmp_path / "q.csv") == [("a.jpg", "Ai?", "Lan")]


@pytest.mark.parametrize(
    ("shown", "line", "expected"),
    [
        ("250,000", "Tổng: 250.000", "250.000"),
        ("250000", "2 250 000 đ", "250 000"),
        ("250,000 đ", "COD 250.000đ", "250.000đ"),
        ("250,000 kg", "250.000đ", "250.000 kg"),
        ("912345678", "ĐT:0912.345.678 - 0283", "0912.345.678"),
        ("912345678", "gọi 0912 345 678 ngay", "0912 345 678"),
        ("2838221234", "(028) 3822 1234", "(028) 3822 1234"),
        ("12.5", "12,50 kg", "12,50"),
        ("7", "07 và 7", "7"),
        ("125", "12,5 hay 1.25 hay 1 25", "125"),
        ("12.5", "125", "12.5"),
        ("250", "250.000", "250"),
        ("5", "ngày 05/06, 05:30", "5"),
        ("912345678", "0912 345 679", "912345678"),
    ],
)
def test_a_number_takes_the_pictures_spelling_only_if_it_is_the_same_number(shown, line, expected):
    assert spelt_as_in(SheetNumber(shown), ["TẠP HÓA", line]) == expected


@pytest.mark.parametrize("seed", range(10))
def test_any_grouping_of_an_amount_is_found(seed):
    rng = Random(seed)
    amount = rng.randrange(1000, 10 ** rng.randrange(4, 12))
    written = f"{amount:,}".replace(",", rng.choice(". ,"))
    assert spelt_as_in(SheetNumber(amount), [f"{amount + 1} hay là {written} nhé"]) == written


def test_numbers_are_respelt_and_texts_are_not(cli, tmp_path):
    rows = [["ảnh", "Số?", "Giá?"], ["a.jpg", 912345678, "250,000"]]
    path = save_workbook(tmp_path / "q.xlsx", {"A": rows})
    scenes = SceneSet({"a.jpg": Scene(["0912 345 678", "giá 250.000"])})
    assert list(load_questions(path, scenes=scenes)["answers"]) == [["0912 345 678"], ["250,000"]]

    (tmp_path / "a.csv").write_text("ID,Answer\na.jpg | Số?,0912 345 678\na.jpg | Giá?,sai\n", "utf-8")
    assert "50.00" in cli("score", tmp_path / "a.csv", path).splitlines()[1]
    (tmp_path / "s.jsonl").write_text('{"image_id": "a.jpg", "texts": ["912345678"]}')
    assert "50.00" not in cli("score", tmp_path / "a.csv", path, "--scenes", tmp_path / "s.jsonl")


@pytest.mark.parametrize(
    ("cell", "line", "expected"),
    [
        ("987654321", "ĐT 0987 654 321", "0987 654 321"),
        ("1,250,000", "Tổng 1.250.000đ", "1.250.000"),
        ("987654321", "0987654321 mã 987654321", "987654321"),
        ("1250000", "Tổng 1.250.000đ", "1250000"),
        ("1,250", "1,25 kg", "1,250"),
        ("7", "số 07", "7"),
    ],
)
def test_a_csv_cell_gets_back_only_what_a_spreadsheet_takes_away(tmp_path, cell, line, expected):
    (tmp_path / "q.csv").write_text(f'ảnh,Số?\na.jpg,"{cell}"\n', "utf-8")
    assert load_questions(tmp_path / "q.csv", scenes=SceneSet({"a.jpg": Scene([line])}))[0]["answers"] == [expected]


@pytest.mark.parametrize("meaning", ["tên ảnh", "Tên của tấm ảnh"])
def test_a_sheet_that_explains_the_columns_is_not_read_but_one_with_ids_is(tmp_path, meaning):
    guide = [["Cột", "Ý nghĩa"], ["ảnh", meaning], ["Tên gì?", "người nhận"]]
    sheets = {"Hướng dẫn": guide, "A": [HEADER[:2], ["a.jpg", "Lan"]], "B": [["image", "Ai?"], [7, "Mai"]]}
    assert contents(save_workbook(tmp_path / "q.xlsx", sheets)) == [("a.jpg", "Tên gì?", "Lan"), ("7", "Ai?", "Mai")]


@pytest.mark.parametrize(
    ("top", "merges"),
    [
        ([["Đường dẫn:", "D:/anh"], ["Người nhập:", "Hà"], ["ảnh", "Ai?", "Số?"]], []),
        ([["ảnh", "Câu hỏi"], [None, "Ai?", "Số?"]], ["A1:A2", "B1:C1"]),
    ],
)
def test_words_above_the_headings_do_not_become_questions(tmp_path, top, merges):
    path = save_workbook(tmp_path / "q.xlsx", {"A": [*top, ["a.jpg", "Lan", "5"]]}, merges)
    assert contents(path) == [("a.jpg", "Ai?", "Lan"), ("a.jpg", "Số?", "5")]


def test_a_picture_that_is_merged_across_its_row_is_no_title(tmp_path):
    path = save_workbook(tmp_path / "q.xlsx", {"A": [HEADER[:2], ["a.jpg", "Lan"], ["b.jpg"]]}, ["A3:B3"])
    assert contents(path)[1] == ("b.jpg", "Tên gì?", "")
