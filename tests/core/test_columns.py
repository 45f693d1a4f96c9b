import random

import numpy as np
import pytest

from viconsformer import InputError, Scene
from viconsformer.core.geometry import Orientation

DISHES = ["Phở bò tái", "Bún chả", "Cơm gà xối mỡ", "Trà đá", "Lẩu Thái hải sản", "Nem rán", "Chè đậu đen", "Bia"]
BRANCHES = [
    ["Cơ sở 1: 7 Hàng Mã,", "Hoàn Kiếm, Hà Nội", "0900 111 222"],
    ["Cơ sở 2: 41 Trần Phú,", "Hải Châu, Đà Nẵng", "0900 333 444"],
]


def line(text: str, x: float, y: float, height: float = 24) -> tuple[str, list[float]]:
    return text, [x, y, x + 0.5 * height * len(text), y + height]


def order_of(lines, rng: random.Random, degrees: float = 0) -> list[str]:
    """The reading order of `lines`, shuffled, shaken and tilted."""
    turn = np.radians(degrees)
    rotation = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    texts, boxes = zip(*rng.sample(lines, len(lines)), strict=True)
    corners = np.array(boxes)[:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 4, 2)
    corners = (corners + [[[0, rng.uniform(-2, 2)]] for _ in texts]) @ rotation + 200
    scene = Scene(texts, corners, line_ids=range(len(texts)), width=2400, height=1400)
    return [each.text for each in scene.lines]


@pytest.mark.parametrize("degrees", [0, 4, -4])
def test_blocks_side_by_side_are_read_one_after_the_other(degrees):
    lines = [line("NHÀ THUỐC AN KHANG", 100, 0, height=60)]
    for column, block in enumerate(BRANCHES):
        lines += [line(text, 450 * column, 120 + 32 * row) for row, text in enumerate(block)]
    lines.append(line("Mở cửa tất cả các ngày trong tuần", 150, 260))
    assert order_of(lines, random.Random(0), degrees) == [text for text, _ in lines]


@pytest.mark.parametrize("seed", range(20))
def test_a_menu_is_read_by_columns_with_each_dish_beside_its_price(seed):
    rng = random.Random(seed)
    lines, price = (
        [line("THỰC ĐƠN CỦA QUÁN HÔM NAY", 0, 0, height=70)],
        rng.choice(["{}.000", "{}k", "{}", "{}.000đ/đĩa"]),
    )
    same_pitch = rng.random() < 0.5
    for column in range(rng.randint(1, 3)):
        pitch = 38 if same_pitch else rng.uniform(32, 48)
        for row, dish in enumerate(rng.sample(DISHES, rng.randint(3, 8))):
            x, y = 520 * column, 120 + pitch * row
            lines += [line(f"{dish} {'abc'[column]}", x, y), line(price.format(rng.randint(10, 99)), x + 290, y)]
    assert order_of(lines, rng, degrees=rng.uniform(-3, 3)) == [text for text, _ in lines]


@pytest.mark.parametrize(
    "rows",
    [
        [["Tên hàng", "ĐVT", "SL", "Tiền"], ["Cà phê sữa", "Ly", "2", "50.000"], ["Bánh mì", "Cái", "1", "20.000"]],
        [["1", "Cà phê sữa", "50.000"], ["2", "Bánh mì thịt", "20.000"], ["3", "Trà đào", "30.000"]],
        [["Thu ngân:", "Lê Thị Mai"], ["Khu vực:", "Tầng hai"], ["Khách hàng:", "Khách lẻ"]],
        [["Gà nướng", "90.000"], ["Tôm hùm hấp", "Theo thời giá"], ["Cua rang me", "Theo thời giá"]],
    ],
)
def test_a_table_is_read_by_rows(rows):
    lines = [line(text, 240 * column, 34 * row) for row, cells in enumerate(rows) for column, text in enumerate(cells)]
    assert order_of(lines, random.Random(0)) == [text for text, _ in lines]


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_turned_scene_has_upright_lines_and_answers_with_boxes_as_shown(rotation, mirrored):
    texts, boxes = ["hai ba", "một", "bốn"], [[10, 30, 70, 40], [20, 5, 50, 20], [75, 30, 95, 40]]
    shown_boxes = []
    for x0, y0, x1, y1 in boxes:  # numpy turns the pixels, as an independent reference
        pixels = np.zeros((60, 100), dtype=bool)
        pixels[y0:y1, x0:x1] = True
        pixels = np.rot90(np.fliplr(pixels) if mirrored else pixels, -rotation // 90)
        rows, columns = np.nonzero(pixels)
        shown_boxes.append([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])
    height, width = pixels.shape
    upright = Scene(texts, boxes, width=100, height=60)
    turned = Scene(texts, shown_boxes, width=width, height=height, rotation=rotation, mirrored=mirrored)
    turned = Scene.from_dict(turned.replace(scores=[1, 1, 1]).to_dict())

    assert turned.orientation == Orientation(rotation, mirrored)
    assert [each.text for each in turned.lines] == ["một", "hai ba", "bốn"]
    np.testing.assert_allclose([word.box for word in turned.words], [word.box for word in upright.words], atol=1e-6)
    np.testing.assert_allclose(turned.boxes_of(turned.words[:1]), shown_boxes[1:2], atol=1e-3)
    assert turned.aspect == upright.aspect


@pytest.mark.parametrize("fault", [{"rotation": 45}, {"rotation": "90"}, {"mirrored": "no"}])
def test_a_bad_orientation_is_refused(fault):
    with pytest.raises(InputError, match="Give"):
        Scene.from_dict({"texts": ["a"], "boxes": [[0, 0, 1, 1]]} | fault)
