import io
import re
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from viconsformer.core.errors import InputError
from viconsformer.extractors.pictures import MAX_PIXELS, open_picture

RED, BLUE = (255, 0, 0), (0, 0, 255)


def flag() -> Image.Image:
    """Blue, with a red top left quarter, so that any turn or mirroring shows."""
    picture = Image.new("RGB", (96, 64), BLUE)
    picture.paste(RED, (0, 0, 48, 32))
    return picture


def saved(picture: Image.Image, kind: str, **options) -> bytes:
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def assert_is_flag(picture: Image.Image) -> None:
    assert (picture.mode, picture.size) == ("RGB", (96, 64))
    quarters = [picture.getpixel(point) for point in [(24, 16), (72, 16), (24, 48), (72, 48)]]
    np.testing.assert_allclose(quarters, [RED, BLUE, BLUE, BLUE], atol=12)


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("RGB", "JPEG"), ("CMYK", "JPEG"), ("P", "PNG"), ("RGBA", "PNG"), ("RGB", "WEBP"), ("P", "GIF"), ("RGB", "TIFF")],
)
def test_files_of_any_mode_give_the_same_colours(tmp_path, mode, kind):
    path = tmp_path / "cửa hàng 1.JPG"
    path.write_bytes(saved(flag().convert(mode), kind))
    for source in (path, str(path), path.read_bytes()):
        assert_is_flag(open_picture(source))


def test_heic_opens():
    assert_is_flag(open_picture(Path(__file__).with_name("flag.heic")))


@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_that_is_cut_short_gives_the_part_that_is_there(tmp_path, capsys, progressive):
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 255, (256, 96, 3), dtype=np.uint8))
    noise.paste(flag())
    content = saved(noise, "JPEG", quality=95, progressive=progressive)
    (tmp_path / "cut.jpg").write_bytes(content[: len(content) * 3 // 4])
    with Image.open(tmp_path / "cut.jpg") as unloaded:
        for source in (tmp_path / "cut.jpg", unloaded):
            picture = open_picture(source)
            assert picture.size == (96, 256)
            assert_is_flag(picture.crop((0, 0, 96, 64)))
    assert "cut.jpg: this JPEG is cut short" in capsys.readouterr().err


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize(
    ("orientation", "stored"),
    [(2, "FLIP_LEFT_RIGHT"), (3, "ROTATE_180"), (5, "TRANSPOSE"), (6, "ROTATE_90"), (8, "ROTATE_270")],
)
def test_exif_rotation_is_undone_once(orientation, stored, kind):
    exif = Image.Exif()
    exif[0x0112] = orientation
    content = saved(flag().transpose(Image.Transpose[stored]), kind, exif=exif)
    assert_is_flag(open_picture(content))
    assert_is_flag(open_picture(open_picture(content)))
    assert_is_flag(open_picture(Image.open(io.BytesIO(content))))


def test_the_callers_image_is_left_as_it_was():
    picture = flag()
    picture.getexif()[0x0112] = 6
    assert open_picture(picture).size == (64, 96)
    assert_is_flag(picture)


def test_sixteen_bit_grey_is_scaled_rather_than_clipped():
    content = saved(Image.fromarray(np.array([[0, 100 * 257, 65535]], dtype=np.uint16)), "PNG")
    assert np.asarray(open_picture(content))[0, :, 0].tolist() == [0, 100, 255]


@pytest.mark.parametrize(("ink", "paper"), [((0, 0, 0), (255, 255, 255)), ((255, 255, 255), (0, 0, 0))])
def test_lettering_on_a_transparent_ground_stays_visible(ink, paper):
    picture = Image.new("RGBA", (2, 1), (*ink, 0))
    picture.putpixel((0, 0), (*ink, 255))
    assert np.asarray(open_picture(saved(picture, "PNG")))[0].tolist() == [list(ink), list(paper)]


@pytest.mark.parametrize(
    "change",
    [
        lambda pixels: pixels,
        lambda pixels: pixels / 255,
        lambda pixels: pixels.astype(np.float32),
        lambda pixels: pixels.astype(np.int64),
        lambda pixels: pixels.astype(np.uint16) * 257,
        lambda pixels: pixels.transpose(2, 0, 1),
    ],
)
def test_arrays_of_usual_ranges_and_layouts(change):
    assert_is_flag(open_picture(change(np.asarray(flag()))))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (np.zeros((2, 8, 8, 3)), "shape"),
        (np.zeros((0, 8, 3)), "no pixels"),
        (np.full((8, 8), np.nan), "not pixels"),
        (np.full((8, 8), -1.0), "not pixels"),
        (None, "not a picture"),
        ("https://photos.invalid/shop.jpg", "never fetched"),
    ],
)
def test_other_sources_are_refused(source, message):
    with pytest.raises(InputError, match=message):
        open_picture(source)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (saved(flag(), "JPEG")[:100], "truncated"),
        (saved(flag(), "PNG")[:-60], "truncated"),
        (b"", "not a picture"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 8 8\n", "not a picture"),
        (None, "cannot be opened"),
    ],
    ids=["jpeg", "png", "empty", "postscript", "missing"],
)
def test_a_bad_file_is_named(tmp_path, content, message):
    path = tmp_path / "shop.jpg"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InputError, match=f"{re.escape(str(path))}: .*{message}"):
        open_picture(path)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize("side", [int(MAX_PIXELS**0.5) + 1, 100_000])
def test_a_huge_picture_is_refused_from_its_header(side):
    content = bytearray(saved(flag(), "PNG"))
    content[16:24] = struct.pack(">II", side, side)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    with pytest.raises(InputError, match="limit of 120,000,000 pixels"):
        open_picture(content)
