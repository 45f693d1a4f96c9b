import runpy
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from urllib.parse import urlparse

import pytest
import yaml
from gradio_client import Client, handle_file
from helpers import ROOT, tiny_pat, tiny_viconsformer
from made_up_documents import BLUE, GREEN, RED, colour_of, document, encrypted_pdf
from PIL import Image
from playwright.sync_api import expect

from viconsformer import InputError, Regions, Scene, demo, pipeline, pipelines
from viconsformer.core.answer import Answer
from viconsformer.demo.examples import ASSETS
from viconsformer.demo.replies import Replies
from viconsformer.explaining import findings
from viconsformer.extractors.documents import shared_reader
from viconsformer.extractors.ocr import VietnameseOCR

pytestmark = pytest.mark.slow
MARKUP = "<img/src=x/onerror=alert(1)>${1}{{1}}"
TEXTS = {RED: ["đỏ một", "đỏ hai"], GREEN: ["lục một", "lục hai"], BLUE: [MARKUP, "lam hai"]}
EXPIRED = {"fault": "expired", "detail": ""}


class ScriptedModel:
    """Reads a picture by its colour. "2 0.4" is answered by the last page's second line, with a score of 0.4."""

    def __init__(self):
        self.is_asked, self.may_answer = Event(), Event()
        self.may_answer.set()

    @staticmethod
    def read(picture):
        boxes = [[0.1, 0.1, 0.9, 0.3], [0.1, 0.6, 0.9, 0.8]]
        return Scene(TEXTS.get(colour_of(picture), ["a", "b"]), boxes, width=picture.width, height=picture.height)

    @staticmethod
    def line(scene, number, score):
        page = scene.pages[-1]
        line = page.lines[number - 1]
        return Answer(line.text, score, page.boxes_of(line.words), len(scene.pages) if scene.later_pages else None)

    def answer(self, model, processor, question, scene, **options):
        self.is_asked.set()
        assert self.may_answer.wait(30)
        number, score = question.split()[:2]
        return [self.line(scene, int(number), float(score)) if int(number) else Answer("", float(score))]

    def top_answers(self, model, processor, text, scenes, **options):
        return [[self.line(scenes[0], 1, 0.17), self.line(scenes[0], 2, 0.12)]]


@pytest.fixture
def model(monkeypatch):
    scripted = ScriptedModel()
    monkeypatch.setattr(VietnameseOCR, "__call__", staticmethod(scripted.read))
    monkeypatch.setattr(findings, "answer", scripted.answer)
    monkeypatch.setattr(pipelines, "top_answers", scripted.top_answers)
    yield scripted
    scripted.may_answer.set()
    shared_reader.cache_clear()  # it remembers the scripted scenes


@pytest.fixture(scope="module")
def server():
    app, address, _ = demo.serve(pipeline(), prevent_thread_lock=True)
    assert urlparse(address).hostname == "127.0.0.1" and not app.get_blocks().analytics_enabled
    yield app.get_blocks()
    app.get_blocks().close()


@pytest.fixture(scope="module")
def phone(server, new_phone):
    """One page for all the tests, since it is slow to load. It is Vietnamese, dark, and 390 px wide."""
    page = new_phone()
    faults = []
    page.route(
        lambda address: not address.startswith(server.local_url),
        lambda route: faults.append(route.request.url) or route.abort(),
    )
    page.on("pageerror", lambda error: faults.append(error))
    page.goto(server.local_url)
    expect(page.get_by_role("heading", name="Hỏi về một bức ảnh")).to_be_visible()
    yield page
    page.close()
    assert faults == []  # no other host was called, and no script failed


@pytest.fixture
def page(phone):
    phone.get_by_role("button", name="English").dispatch_event("click")
    phone.locator("#remove").dispatch_event("click")
    return phone


def upload(page, content, name="ảnh.png", box="#file"):
    content = content if isinstance(content, bytes) else document("PNG", [content])
    page.set_input_files(box, {"name": name, "mimeType": "application/octet-stream", "buffer": content})


def ask(page, question):
    page.fill("#question", question)
    page.press("#question", "Enter")


def expect_outline_at(page, y):
    expect(page.locator(".outline").first).to_have_attribute("y", str(y))


def test_an_example_is_answered_within_a_phones_screen(page):
    page.get_by_role("button", name="Sign").click()
    expect(page.locator(".answer")).to_be_in_viewport(ratio=1)
    expect(page.locator("#picture svg")).to_be_in_viewport(ratio=1)
    expect(page.locator("#lines")).to_contain_text("028.3864.8223")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    expect(page.get_by_role("button", name="Take a photo")).to_be_visible()
    expect(page.get_by_role("button", name="Share")).to_have_count(0)


def test_a_question_sent_before_the_last_is_answered_gets_its_own_answer(page, model):
    model.may_answer.clear()
    upload(page, RED)
    ask(page, "1 0.9")
    ask(page, "2 0.8")
    expect(page.locator("#history .waiting")).to_have_count(2)
    model.may_answer.set()
    expect(page.locator(".answer")).to_have_text(["đỏ hai", "đỏ một"])
    expect(page.locator(".asked")).to_have_text(["2 0.8", "1 0.9"])
    expect_outline_at(page, 24)
    page.get_by_role("button", name="đỏ một").click()
    expect_outline_at(page, 4)


def test_answers_go_with_their_photo_even_if_they_come_late(page, model):
    model.may_answer.clear()
    upload(page, RED)
    ask(page, "1 0.9")
    while not model.is_asked.is_set():
        page.wait_for_timeout(20)
    upload(page, GREEN, box="#shot")
    expect(page.locator("#history li")).to_have_count(0)
    model.may_answer.set()
    ask(page, "2 0.9")
    expect(page.locator(".answer")).to_have_text(["lục hai"])
    assert "đỏ" not in page.locator(".demo").inner_text()
    page.get_by_role("button", name="Remove").click()
    expect(page.locator("#history li, #picture svg, #lines *")).to_have_count(0)


def test_the_picture_names_an_older_answer_that_it_outlines(page, model):
    upload(page, RED)
    ask(page, "1 0.9")
    ask(page, "2 0.8")
    expect(page.locator(".answer")).to_have_count(2)
    expect(page.locator("#caption")).to_have_count(0)
    page.get_by_role("button", name="đỏ một").click()
    expect(page.locator("#caption")).to_have_text("1 0.9 đỏ một", timeout=3000)
    expect(page.locator("#caption")).to_be_in_viewport()


def test_an_answer_keeps_the_keyboards_focus_and_can_be_copied(page, model):
    upload(page, RED)
    ask(page, "1 0.9")
    older = page.get_by_role("button", name="đỏ một")
    older.press("Enter")
    expect(older).to_be_focused(timeout=3000)
    page.locator(".answer").click(click_count=3, position={"x": 5, "y": 10})
    assert page.evaluate("getSelection().toString().trim()") == "đỏ một"
    model.may_answer.clear()
    ask(page, "2 0.8")
    page.locator("#lines div").select_text()
    model.may_answer.set()
    expect(page.locator(".answer")).to_have_count(2)
    assert page.evaluate("getSelection().toString()") == "đỏ một\nđỏ hai"


def test_a_wide_screen_keeps_the_photo_beside_a_long_history(page, model):
    phone_size = page.viewport_size
    page.set_viewport_size({"width": 1000, "height": 400})
    upload(page, RED)
    for _ in range(5):
        ask(page, "1 0.9")
    expect(page.locator(".answer")).to_have_count(5)
    page.locator("#lines").scroll_into_view_if_needed()
    expect(page.locator("#picture svg")).to_be_in_viewport(ratio=0.9, timeout=3000)
    page.set_viewport_size(phone_size)


def test_unsure_and_declined_answers_look_unlike_a_sure_one_in_both_languages(page, model):
    upload(page, RED)
    for question in ("1 0.91", "1 0.17", "0 0.9"):
        ask(page, question)
    declined, unsure, sure = (page.locator("#history li").nth(index) for index in range(3))
    expect(declined).to_have_text("0 0.9The model cannot tell from this picture.")
    expect(sure).to_have_text("1 0.91đỏ một91% likely to be right")
    expect(unsure.locator(".score")).to_have_text("Not sure: 17% likely to be right")
    expect(unsure.locator(".alternatives button")).to_have_text(["đỏ hai (12%)"])
    unsure.get_by_role("button", name="đỏ hai").click()
    expect_outline_at(page, 24)
    page.get_by_role("button", name="Tiếng Việt").click()
    expect(unsure.locator(".score")).to_have_text("Không chắc: khả năng đúng 17%")


def test_text_stays_text_and_the_folded_constituents_can_be_read_in_the_dark(page, model):
    upload(page, BLUE)
    ask(page, f"1 0.9 {MARKUP}")
    expect(page.locator(".answer")).to_have_text(MARKUP)
    expect(page.locator("#phrases")).to_be_hidden()
    page.locator("#constituents summary").click()
    expect(page.locator("#phrases")).to_contain_text(MARKUP)
    # Found and read in one step, since a redraw may replace the chip in between.
    channels = page.evaluate("getComputedStyle(document.querySelector('#phrases span')).color.match(/\\d+/g)")
    assert min(map(int, channels[:3])) > 200 and page.locator("img[src=x]").count() == 0


@pytest.mark.parametrize("kind", ["PDF", "TIFF"])
def test_a_document_turns_to_the_page_of_its_answer(page, model, kind):
    upload(page, document(kind, [RED, GREEN]), f"thẻ.{kind.lower()}")
    expect(page.locator("#page")).to_have_text("Page 1 of 2")
    ask(page, "1 0.9")
    expect(page.locator("#history li")).to_have_text("1 0.9lục một90% likely to be right, page 2")
    expect(page.locator("#page")).to_have_text("Page 2 of 2")
    expect(page.locator(".outline")).to_have_count(2)
    expect(page.locator(".score")).to_be_in_viewport(ratio=1, timeout=3000)
    page.get_by_role("button", name="Previous page").click()
    expect(page.locator(".outline")).to_have_count(0)


def test_a_heic_has_a_preview(page, model):
    upload(page, (ROOT / "tests/extractors/flag.heic").read_bytes(), "IMG_1.HEIC")
    decode = "async node => (await createImageBitmap(await (await fetch(node.href.baseVal)).blob())).width"
    assert page.locator("#picture image").evaluate(decode) == int(page.get_attribute("#picture image", "width"))


def test_faults_are_messages_and_never_answers(page, model):
    message = page.locator("#message")
    ask(page, "1 0.9")
    expect(message).to_have_text("Choose a photo first.")
    upload(page, b"some text", "Ghi Chú.jpg")
    expect(message).to_contain_text("This file cannot be read.Ghi Chú.jpg: not a picture")
    upload(page, encrypted_pdf(), "locked.pdf")
    expect(message).to_contain_text("locked.pdf: this PDF is encrypted")
    upload(page, RED)
    ask(page, "???")
    ask(page, "the scripted model fails on this")
    expect(page.locator("#history .message")).to_contain_text(["The server did not answer", "cannot be asked"])
    expect(page.locator(".answer, #message *")).to_have_count(0)


def test_a_fault_of_the_model_is_not_laid_on_the_file(page, model, monkeypatch):
    def refuse(*_, **__):
        raise InputError("the extractor cannot be loaded.")

    monkeypatch.setattr(findings, "answer", refuse)
    upload(page, RED)
    ask(page, "1 0.9")
    expect(page.locator("#history .message")).to_be_visible()
    assert page.inner_text("#history .message").startswith("The model could not run")


def test_a_photo_that_the_server_has_deleted_is_sent_again(page, model, server):
    upload(page, GREEN, "old.png")
    expect(page.locator("#lines")).to_contain_text("lục một")
    (path,) = (path for path in server.upload_file_set if path.endswith("old.png"))
    Path(path).unlink()
    ask(page, "1 0.9")
    expect(page.locator(".answer")).to_have_text("lục một")


def test_eight_users_at_once_each_get_their_own_answer(server, tmp_path, monkeypatch):
    def read(_, picture):
        return Scene([f"ĐT: 0912 345 {picture.width}"], [[0.1, 0.4, 0.9, 0.6]], width=picture.width, height=50)

    def user(width):
        Image.new("RGB", (width, 50)).save(tmp_path / f"{width}.png")
        return client.predict(handle_file(tmp_path / f"{width}.png"), "Số điện thoại là gì?", api_name="/ask")["answer"]

    monkeypatch.setattr(VietnameseOCR, "__call__", read)
    client = Client(server.local_url, verbose=False, analytics_enabled=False, download_files=False)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(user, range(601, 609))) == [f"0912 345 {width}" for width in range(601, 609)]


def test_only_uploads_are_opened():
    replies = Replies(pipelines.pipeline_of(*tiny_viconsformer(), None), uploads=set())
    file = {"path": str(ROOT / "examples/shop.jpg")}
    assert [replies.show(file, 1), replies.read(file), replies.ask(file, "gì")] == [EXPIRED] * 3


def test_a_model_of_objects_shows_what_it_found_and_weighed(monkeypatch):
    pipe, path = pipelines.pipeline_of(*tiny_pat(), None), str(ROOT / "examples/shop.jpg")
    features = [[1.0] * pipe.model.config.region_feature_size] if pipe.model.config.region_feature_size else None
    scene = Scene(regions=Regions(["cat"], [[0, 0, 0.5, 1]], features))
    monkeypatch.setattr(type(pipe.processor), "read", lambda *_: [scene])
    replies = Replies(pipe, uploads={path})
    assert replies.read({"path": path}) == {"lines": [["cat"]]}
    assert replies.ask({"path": path}, "con gì")["regions"] == [{"box": (0, 0, 0.5, 1), "weight": pytest.approx(1)}]


def test_the_text_that_is_shown_comes_from_the_pipelines_own_ocr():
    path = str(ROOT / "examples/shop.jpg")
    replies = Replies(pipeline(ocr=lambda _: Scene(["Hoa Mai"], [[0.1, 0.2, 0.9, 0.5]])), uploads={path})
    assert replies.read({"path": path}) == {"lines": [["Hoa Mai"]]}


def test_an_alternative_differs_in_more_than_punctuation(model, monkeypatch):
    path = str(ROOT / "examples/shop.jpg")
    candidates = [Answer(text, 0.1) for text in ("(a)", "1.5", "1.5,", "15")]
    monkeypatch.setattr(pipelines, "top_answers", lambda *_, **__: [candidates])
    reply = Replies(pipeline(), uploads={path}).ask({"path": path}, "1 0.3")
    assert [reply["answer"], *(each["answer"] for each in reply["alternatives"])] == ["a", "1.5", "15"]


def test_a_model_that_cannot_read_photos_is_refused_at_the_start():
    model, processor = tiny_pat()
    with pytest.raises(InputError, match="cannot run on pictures"):
        demo.serve(pipelines.pipeline_of(model, processor, None), prevent_thread_lock=True)


def test_both_languages_have_every_text():
    wording = yaml.safe_load((ASSETS / "wording.yaml").read_text(encoding="utf-8"))
    assert wording["en"].keys() == wording["vi"].keys()


def test_starting_and_a_busy_port_name_our_own_options(capsys):
    pipe = pipeline()
    capsys.readouterr()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InputError, match=f"port {port} .* another --port"):
            demo.serve(pipe, port=port)
    app, address, _ = demo.serve(pipe, prevent_thread_lock=True)
    printed = capsys.readouterr()
    app.get_blocks().close()
    assert printed.out + printed.err == f"Open {address} in a browser. Press Ctrl-C to stop.\n"


def test_the_space_serves_the_demo(monkeypatch):
    served = []
    monkeypatch.setattr(demo, "serve", lambda pipe, host: served.append((pipe.model.config.model_type, host)))
    monkeypatch.setenv("GRADIO_SERVER_NAME", "the-spaces-address")
    runpy.run_path(str(ROOT / "examples/space/app.py"))
    assert served == [("viconsformer", "the-spaces-address")]
