"""Opening the pages of PDFs and TIFFs, and remembering what was read from them."""

import io
import pickle
import re
import struct
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from made_up_documents import BLUE, GREEN, RED, colour_of, document, encrypted_pdf, tiff_with_tags, written_pdf
from PIL import Image

from viconsformer import InputError, Scene
from viconsformer.extractors.documents import DocumentReader
from viconsformer.extractors.ocr import VietnameseOCR
from viconsformer.extractors.pictures import MAX_PAGES, list_pages, open_picture
from viconsformer.extractors.reader import DEFAULT_EXTRACTORS
from viconsformer.utils.cache import LRUCache

COLOURS = [RED, GREEN, BLUE]
NEW_SUBFILE_TYPE, SUBFILE_TYPE, ORIENTATION = 254, 255, 274


def colours(source):
    return [colour_of(open_page()) for open_page in list_pages(source)]


@pytest.mark.parametrize("kind", ["PDF", "TIFF"])
def test_every_page_is_opened_in_order_whatever_the_files_name(tmp_path, kind):
    content = document(kind, COLOURS)
    (tmp_path / "hóa đơn.jpg").write_bytes(content)
    for source in (content, memoryview(content), tmp_path / "hóa đơn.jpg"):
        assert colours(source) == COLOURS


@pytest.mark.parametrize("kind", ["GIF", "MPO", "WEBP", "PNG"])
def test_the_frames_of_an_animation_are_not_pages(kind):
    content = document(kind, COLOURS)
    assert colours(content) == colours(Image.open(io.BytesIO(content))) == [RED]


def test_a_tiffs_thumbnails_and_masks_are_not_pages_and_each_page_has_its_own_mode_and_turn():
    small = Image.new("RGB", (6, 4), GREEN)
    content = tiff_with_tags(
        (small, {NEW_SUBFILE_TYPE: 1}),
        (Image.new("RGB", (60, 40), RED).convert("P"), {NEW_SUBFILE_TYPE: 2}),
        (Image.new("1", (60, 40)), {NEW_SUBFILE_TYPE: 4}),
        (small, {SUBFILE_TYPE: 2}),
        (Image.new("CMYK", (60, 40), (255, 255, 0, 0)), {ORIENTATION: 6}),
    )
    assert colours(content) == colours(Image.open(io.BytesIO(content))) == [RED, BLUE]
    assert open_picture(content, page=2).size == (40, 60)
    assert colours(tiff_with_tags((small, {NEW_SUBFILE_TYPE: 1}))) == [GREEN]


@pytest.mark.parametrize("compression", ["raw", "tiff_lzw"])
def test_a_pil_tiff_gives_all_its_pages_and_is_not_moved(tmp_path, capsys, compression):
    content = document("TIFF", COLOURS, compression=compression)
    picture = Image.open(io.BytesIO(content))
    assert colours(picture) == colours(picture) == COLOURS and picture.tell() == 0
    picture.seek(1)
    assert colours(picture) == [GREEN]

    (tmp_path / "scan.tif").write_bytes(content)
    with Image.open(tmp_path / "scan.tif") as closed:
        closed.load()
    assert colours(closed) == COLOURS
    (tmp_path / "scan.tif").unlink()
    assert colours(closed) == [RED] and "only its first page" in capsys.readouterr().err


def test_open_picture_gives_the_page_asked_for_or_says_that_it_left_some_out(capsys):
    content = document("PDF", COLOURS)
    assert colour_of(open_picture(content, page=3)) == BLUE and colour_of(open_picture(document("PDF", [RED]))) == RED
    assert not capsys.readouterr().err
    assert colour_of(open_picture(content)) == RED and "first of its 3 pages" in capsys.readouterr().err
    for page in (0, 4):
        with pytest.raises(InputError, match="from 1 to 3"):
            open_picture(content, page=page)


@pytest.mark.parametrize(
    ("page", "size"),
    [
        ("/MediaBox [0 0 595 842]", (1653, 2339)),
        ("/MediaBox [0 0 595 842] /Rotate 90", (2339, 1653)),
        ("/MediaBox [0 0 900 900] /CropBox [0 0 20 80]", (500, 2000)),
        ("/MediaBox [0 0 14400 14400]", (3000, 3000)),
        ("/MediaBox [0 0 3 14400]", (3, 12000)),
    ],
)
def test_a_page_is_rendered_at_200_dpi_within_bounds(page, size):
    assert open_picture(written_pdf(page)).size == pytest.approx(size, abs=1)


def test_filled_in_fields_and_annotations_are_drawn():
    field = "<< /Type /Annot /Subtype /Widget /FT /Tx /T (name) /V (HOA MAI) /F 4 /Rect [10 260 390 390] >>"
    square = "<< /Type /Annot /Subtype /Square /IC [1 0 0] /F 4 /Rect [150 150 250 250] >>"
    font = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"
    form = "/AcroForm << /Fields [4 0 R] /NeedAppearances true /DA (/F 60 Tf 0 g) /DR << /Font << /F 6 0 R >> >> >>"
    page = open_picture(
        written_pdf("/MediaBox [0 0 400 400] /Annots [4 0 R 5 0 R]", form, objects=[field, square, font])
    )
    assert colour_of(page) == RED
    assert (np.asarray(page)[: page.height // 3] < 50).all(axis=-1).mean() > 0.02


BAD_FILES = {
    "encrypted": (encrypted_pdf(), "is encrypted"),
    "cut PDF": (document("PDF", COLOURS)[:300], "truncated or damaged"),
    "XFA": (written_pdf(catalog="/NeedsRendering true /AcroForm << /Fields [] /XFA [] >>"), "XFA form"),
    "long PDF": (document("PDF", [RED] * (MAX_PAGES + 1)), f"limit of {MAX_PAGES} pages"),
    "long TIFF": (document("TIFF", [RED] * (MAX_PAGES + 1)), f"limit of {MAX_PAGES} pages"),
    "TIFF cut between pages": (document("TIFF", COLOURS)[:10_000], "truncated or damaged"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_document_is_refused_before_a_page_is_decoded(tmp_path, name):
    content, message = BAD_FILES[name]
    (tmp_path / "scan").write_bytes(content)
    with pytest.raises(InputError, match=f"^{re.escape(str(tmp_path / 'scan'))}: .*{message}"):
        list_pages(tmp_path / "scan")


def test_a_pdf_without_pages_is_not_called_encrypted_after_one_that_is():
    empty = written_pdf().replace(b"[3 0 R] /Count 1", b"[     ] /Count 0")
    for content, message in ((encrypted_pdf(), "encrypted"), (empty, "has no pages")):
        with pytest.raises(InputError, match=message):
            list_pages(content)


@pytest.mark.filterwarnings("ignore:.*tag 259")
def test_a_later_pages_tag_that_overruns_the_file_is_reported_as_damage():
    compression = struct.pack("<HH", 259, 3)  # a tag's number and type, which the count of its values follows
    before, _, after = document("TIFF", COLOURS).rpartition(compression)
    with pytest.raises(InputError, match="truncated or damaged"):
        list_pages(before + compression + struct.pack("<I", 10**6) + after[4:])


def test_a_damaged_page_is_named():
    with pytest.raises(InputError, match="page 3: the picture is truncated"):
        colours(document("TIFF", COLOURS)[:-500])


def test_threads_may_render_at_once():
    pages = list_pages(document("PDF", COLOURS * 4))
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda open_page: colour_of(open_page()), pages)) == COLOURS * 4


def test_a_document_at_the_limit_is_read_once_with_few_pages_in_memory(monkeypatch):
    pictures, alive = [], []

    def read(_, picture):
        pictures.append(weakref.ref(picture))
        alive.append(sum(each() is not None for each in pictures))
        return Scene([str(picture.getpixel((0, 0))[0])])

    monkeypatch.setattr(VietnameseOCR, "__call__", read)
    monkeypatch.setattr("viconsformer.extractors.reader.usable_cores", lambda: 2)
    reader = DocumentReader({"text": DEFAULT_EXTRACTORS["text"]})
    content = document("TIFF", [(shade, 0, 0) for shade in range(MAX_PAGES)])
    (scene,) = reader([content])
    assert [page.texts for page in scene.pages] == [(str(shade),) for shade in range(MAX_PAGES)]
    assert reader([bytearray(content)]) == [scene] and len(pictures) == MAX_PAGES and max(alive) <= 4

    alike_at_first = [Image.open(io.BytesIO(document("TIFF", [RED, (shade, 0, 0)]))) for shade in (1, 2)]
    assert [scene.pages[1].texts for scene in reader(alike_at_first)] == [("1",), ("2",)]


def test_the_cache_forgets_what_was_used_longest_ago_and_is_pickled_empty():
    cache = LRUCache(max_bytes=6, size_of=len)
    cache.put("a", "aaa")
    cache.put("b", "bbb")
    cache.get("a")
    cache.put("c", "cc")
    cache.put("d", "too long")
    assert [cache.get(key) for key in "abcd"] == ["aaa", None, "cc", None]
    assert pickle.loads(pickle.dumps(cache)).get("a") is None
