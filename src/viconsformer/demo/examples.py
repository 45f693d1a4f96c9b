"""The demo's examples. `scripts/draw_examples.py` draws their pictures."""

import base64
from pathlib import Path
from typing import Any

ASSETS = Path(__file__).with_name("assets")
# A click on a picture asks its first question, and offers the others.
_QUESTIONS = {
    "shop": ["Cửa hàng này tên gì?", "so dien thoai?", "What is the address?"],
    "receipt": ["Tổng tiền là bao nhiêu?", "Hóa đơn ngày nào?", "Khách đưa bao nhiêu tiền?"],
    "menu": ["Lẩu ghẹ giá bao nhiêu?", "Quán ở đâu?"],
    "prices": ["Cà phê trứng giá bao nhiêu?"],
    "cover": ["Ai là tác giả?", "Tên sách là gì?", "Who is the translator?"],
}


def examples_for_page() -> list[dict[str, Any]]:
    """Return each example's `name`, its `questions`, and its picture as a `url` that holds the whole file."""
    examples = []
    for name, questions in _QUESTIONS.items():
        content = base64.b64encode((ASSETS / f"{name}.jpg").read_bytes()).decode()
        examples.append({"name": name, "questions": questions, "url": f"data:image/jpeg;base64,{content}"})
    return examples
