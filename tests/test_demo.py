import io
import runpy
import shutil
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlparse

import pytest
from gradio_client import Client, handle_file
from helpers import ROOT
from made_up_documents import BLUE, GREEN, colour_of, document, encrypted_pdf
from PIL import Image

from viconsformer import Scene, demo, pipeline
from viconsformer.extractors.ocr import VietnameseOCR

pytestmark = pytest.mark.slow
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
MARKUP = "<img/src=x/onerror=alert(1)>"


@pytest.fixture(scope="module")
def url():
    app, address, _ = demo.serve(pipeline(), prevent_thread_lock=True, quiet=True)
    assert urlparse(address).hostname == "127.0.0.1" and not app.get_blocks().analytics_enabled
    yield address
    app.get_blocks().close()


def test_eight_users_at_once_each_get_their_own_answer(url, tmp_path, monkeypatch):
    def read(_, picture):
        return Scene([f"ĐT: 0912 345 {picture.width}"], [[0.1, 0.4, 0.9, 0.6]], width=picture.width, height=50)

    def user(width):
        Image.new("RGB", (width, 50)).save(tmp_path / f"{width}.png")
        client = Client(url, verbose=False, analytics_enabled=False, download_files=False)
        return client.predict(handle_file(tmp_path / f"{width}.png"), "Số điện thoại là gì?", api_name="/ask")[0]

    monkeypatch.setattr(VietnameseOCR, "__call__", read)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(user, range(601, 609))) == [f"0912 345 {width}" for width in range(601, 609)]


def test_a_document_is_answered_from_its_page_and_a_locked_one_is_explained(url, tmp_path, monkeypatch):
    def read(_, picture):
        return Scene(["ĐT: 0912 345 678"], [[0.1, 0.4, 0.9, 0.6]]) if colour_of(picture) == GREEN else Scene()

    monkeypatch.setattr(VietnameseOCR, "__call__", read)
    client, question = Client(url, verbose=False, analytics_enabled=False, download_files=False), "Số điện thoại là gì?"
    (tmp_path / "card.pdf").write_bytes(document("PDF", [BLUE, GREEN]))
    (tmp_path / "locked.pdf").write_bytes(encrypted_pdf())
    answer, confidence, *_ = client.predict(None, question, handle_file(tmp_path / "card.pdf"), api_name="/ask")
    assert answer == "0912 345 678" and confidence.endswith(", page 2")
    message, *_ = client.predict(handle_file(tmp_path / "locked.pdf"), question, api_name="/ask")
    assert message.startswith("This PDF is encrypted")


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
def test_the_page_works_in_a_browser_and_calls_no_other_host(url, tmp_path, monkeypatch):
    from playwright.sync_api import expect, sync_playwright

    with sync_playwright() as playwright:
        page, elsewhere = playwright.chromium.launch(executable_path=CHROMIUM).new_page(), []
        page.route(
            lambda address: not address.startswith(url),
            lambda route: elsewhere.append(route.request.url) or route.abort(),
        )
        page.set_default_timeout(30_000)
        expect.set_options(timeout=30_000)
        page.goto(url)
        answer = page.get_by_label("Answer", exact=True)
        page.get_by_role("button", name="Ask").click()
        expect(answer).to_have_value("Drop a photo first.")
        page.get_by_text("Cửa hàng này tên gì?").first.click()
        expect(page.get_by_label("Question")).to_have_value("Cửa hàng này tên gì?")
        page.get_by_role("button", name="Ask").click()
        expect(answer).to_have_value("NGÂN MY")
        page.wait_for_timeout(500)
        page.screenshot(path=tmp_path / "example.png", full_page=True)

        monkeypatch.setattr(VietnameseOCR, "__call__", lambda *_: Scene([MARKUP], [[0.1, 0.1, 0.9, 0.3]]))
        page.reload()
        Image.new("RGB", (90, 70)).save(file := io.BytesIO(), "PNG")
        with page.expect_response(lambda response: "/upload" in response.url and response.request.method == "POST"):
            page.locator("input[type=file]").first.set_input_files(
                {"name": "ảnh.png", "mimeType": "image/png", "buffer": file.getvalue()}
            )
        expect(page.get_by_label("Remove Image")).to_be_visible()
        page.get_by_label("Question").fill("Biển ghi gì?")
        page.get_by_label("Question").press("Enter")
        expect(page.get_by_text(MARKUP).first).to_be_visible()
        assert page.locator("img[src=x]").count() == 0 and elsewhere == []


def test_the_space_serves_the_demo(monkeypatch):
    served = []
    monkeypatch.setattr(demo, "serve", lambda pipe, host: served.append((pipe.model.config.model_type, host)))
    monkeypatch.setenv("GRADIO_SERVER_NAME", "the-spaces-address")
    runpy.run_path(str(ROOT / "examples/space/app.py"))
    assert served == [("viconsformer", "the-spaces-address")]
