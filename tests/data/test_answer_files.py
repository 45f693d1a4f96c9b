"""Answers on their way to a spreadsheet or a leaderboard, and back to `score`."""

import csv
import json
from random import Random

import pytest
from helpers import read_json, write_json
from openpyxl import load_workbook

from viconsformer import InputError
from viconsformer.core.answer import Answer
from viconsformer.core.question import Question
from viconsformer.data.answer_files import Submission, write_answers
from viconsformer.data.readers.predictions import answers_to, read_predictions
from viconsformer.data.readers.questions import read_questions
from viconsformer.data.scoring_inputs import read_for_scoring

QUESTIONS = [Question(key, "a.jpg", "gì") for key in ("1", "2", "3")]
ANSWERS = {"1": Answer("=1+1", 0.5), "2": Answer("Huế", 0.25), "3": Answer("", 0.0)}


def written(path, answers):
    with path.open("wb") as file:
        write_answers(file, path.suffix, [(Question(key, "=a.jpg", "+gì"), answer) for key, answer in answers.items()])
    return path


def submitted(path, sample=None, questions=QUESTIONS, answers=ANSWERS):
    submission = Submission(questions, path, sample)
    with path.open("wb") as file:
        submission.write(file, answers)
    return path


@pytest.mark.parametrize("suffix", [".json", ".csv", ".xlsx"])
@pytest.mark.parametrize("seed", range(3))
def test_any_answer_survives_its_file(tmp_path, suffix, seed):
    rng = Random(seed)
    texts = ["".join(rng.choices("=+-@';,\" ở0", k=rng.randrange(6))).strip() for _ in range(100)] + ["#N/A", "NA"]
    answers = {f"-{number}": Answer(text, 1.0) for number, text in enumerate(texts)}
    assert read_predictions(written(tmp_path / f"a{suffix}", answers)) == dict(zip(answers, texts, strict=True))


@pytest.mark.parametrize("separator", ",;")
def test_no_cell_of_the_csv_is_a_formula_in_any_country(tmp_path, separator):
    texts = ["=1+1", "+84", "-5%", "@a", "a;=1+1", 'a;"=1+1"']
    path = written(tmp_path / "a.csv", {f"={number}": Answer(text, 1.0) for number, text in enumerate(texts)})
    cells = [cell for row in csv.reader(path.read_text("utf-8").splitlines(), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


def test_the_workbook_holds_text_and_a_score(tmp_path):
    sheet = load_workbook(written(tmp_path / "a.xlsx", ANSWERS | {"4": Answer("a\x1bb", 1.0)})).active
    assert [cell.value for cell in sheet[1]] == ["ID", "Picture", "Question", "Answer", "Score"]
    assert [cell.value for cell in sheet[2]] == ["1", "=a.jpg", "+gì", "=1+1", 0.5]
    assert [cell.data_type for cell in sheet[2]] == list("ssssn")


def test_a_submission_is_exact(tmp_path):
    assert submitted(tmp_path / "a.csv").read_text("utf-8") == "ID,Answer\n1,=1+1\n2,Huế\n3,\n"
    assert read_json(submitted(tmp_path / "a.json")) == {"1": "=1+1", "2": "Huế", "3": ""}


@pytest.mark.parametrize(
    ("sample", "expected"),
    [
        ("qid;split;prediction\n2;dev;x\n1;test;\n", "qid;split;prediction\n2;dev;Huế\n1;test;=1+1\n"),
        ("\ufeffoutput,ID\r\nx,2\r\nx,1\r\n", "output,ID\nHuế,2\n=1+1,1\n"),
    ],
)
def test_a_submission_takes_the_samples_columns_ids_and_order(tmp_path, sample, expected):
    (tmp_path / "sample.csv").write_bytes(sample.encode())
    path = submitted(tmp_path / "a.csv", tmp_path / "sample.csv")
    assert path.read_text("utf-8") == expected and read_predictions(path) == {"2": "Huế", "1": "=1+1"}


def test_a_json_sample_keeps_its_layout_and_the_type_of_its_ids(tmp_path):
    sample = write_json(tmp_path / "sample.json", [{"questionId": 2, "answer": None}, {"questionId": 1, "answer": ""}])
    expected = [{"questionId": 2, "answer": "Huế"}, {"questionId": 1, "answer": "=1+1"}]
    assert read_json(submitted(tmp_path / "a.json", sample)) == expected
    assert list(read_json(submitted(tmp_path / "a.json", write_json(sample, {"3": "", "1": ""})))) == ["3", "1"]


@pytest.mark.parametrize(("output", "message"), [("a.json", "'9' is not among"), ("a.csv", "like the sample")])
def test_a_sample_that_cannot_be_filled_is_refused(tmp_path, output, message):
    with pytest.raises(InputError, match=message):
        Submission(QUESTIONS, tmp_path / output, write_json(tmp_path / "sample.json", {"9": ""}))


@pytest.mark.parametrize("header", ["ảnh,Tên gì?", "ảnh,câu hỏi,trả lời"])
def test_sorting_a_sheet_without_ids_does_not_change_its_score(cli, tmp_path, header):
    rows = [f"{name}.jpg,{'Ai?,' if 'hỏi' in header else ''}{name.upper()}\n" for name in "abcc"]
    sheet = tmp_path / "q.csv"
    sheet.write_text(f"{header}\n{''.join(rows)}", "utf-8")
    questions = read_questions(sheet)
    answers = {question.id: Answer(question.answers[0], 1.0) for question in questions}
    ours = written(tmp_path / "a.csv", answers)
    numbered = submitted(tmp_path / "numbered.json", questions=questions, answers=answers)
    assert answers_to(questions, read_predictions(numbered), numbered) == list("ABCC")

    sheet.write_text(f"{header}\n{''.join(reversed(rows))}", "utf-8")
    assert json.loads(cli("score", ours, sheet, "--json"))["published"]["exact_match"] == 100
    assert "may have been sorted" in cli("score", numbered, sheet, status=1)


def test_a_submission_with_answers_in_lists_is_read_back(tmp_path):
    path = submitted(tmp_path / "a.json", write_json(tmp_path / "sample.json", [{"id": 2, "answers": ["x"]}]))
    assert read_json(path) == [{"id": 2, "answers": ["Huế"]}] and read_predictions(path) == {"2": "Huế"}


def test_declining_the_wrong_row_is_no_sign_of_sorting(tmp_path):
    (tmp_path / "q.csv").write_text("ảnh,Tên gì?\na.jpg,Lan\nb.jpg,\n", "utf-8")
    assert answers_to(read_questions(tmp_path / "q.csv"), {"0": "", "1": "Mai"}, tmp_path) == ["", "Mai"]


def test_a_sample_in_json_lines_gives_json_lines(tmp_path):
    (tmp_path / "sample.jsonl").write_text('{"id": 2, "answer": ""}\r\n{"id": 1, "answer": ""}\r\n', "utf-8-sig")
    path = submitted(tmp_path / "a.jsonl", tmp_path / "sample.jsonl")
    assert path.read_text("utf-8") == '{"id": 2, "answer": "Huế"}\n{"id": 1, "answer": "=1+1"}\n'
    assert read_predictions(path) == {"2": "Huế", "1": "=1+1"}


@pytest.mark.parametrize("name", ["prediction", "pred", "response", "Model Answer", "output", "generated_text"])
def test_a_models_output_is_scored_and_not_the_reference_beside_it(tmp_path, name):
    record = {"question_id": 1, "answer": "Huế", name: "Vinh"}
    (tmp_path / "a.csv").write_text(f"question_id,answer,{name}\n1,Huế,Vinh\n", "utf-8")
    for path in write_json(tmp_path / "a.json", [record]), write_json(tmp_path / "a.jsonl", record), tmp_path / "a.csv":
        assert read_predictions(path) == {"1": "Vinh"}


def test_a_column_that_may_hold_the_models_answers_is_named(tmp_path, capsys):
    questions = [Question("1", "a.jpg", "gì", ("Huế",))]
    read_for_scoring(written(tmp_path / "a.xlsx", {"1": ANSWERS["2"]}), questions)
    assert not capsys.readouterr().err
    path = write_json(tmp_path / "a.jsonl", {"id": 1, "question": "gì", "answer": "Huế", "qwen": "Vinh"})
    assert read_for_scoring(path, questions)[0] == ["Huế"]
    assert "'answer' is scored, and not 'qwen'" in capsys.readouterr().err
