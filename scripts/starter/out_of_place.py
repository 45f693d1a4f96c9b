"""Questions that belong to another kind of picture, such as a book's author asked of a receipt."""

import re
from collections.abc import Iterable
from random import Random

from asked_picture import ask_for

from viconsformer.data.synthetic import Asked, type_casually

# By the kinds of picture that may have them, the fields that no other kind has.
_OWN_FIELDS = {
    ("cover", "book"): ("title", "author", "publisher", "translator", "illustrator", "isbn", "edition", "year"),
    ("receipt",): ("total", "cashier", "receipt_number", "change", "paid", "tax", "table"),
    ("label", "announcement"): ("expiry", "made", "net_weight", "ingredients", "storage", "batch", "origin"),
    ("poster", "notice", "announcement"): ("guest", "sponsor", "ticket", "deadline", "reason", "vacancy"),
    ("road", "street", "notice", "announcement"): ("limit", "fine", "ban_hours"),
}
# People's questions are about street photos, so only these kinds surely lack their answers.
_INDOOR_KINDS = ("cover", "book", "receipt", "menu", "label", "card")
_ASKED_OF_ANY_TEXT = re.compile(
    "tên|địa chỉ|giá|tiền|bán|đâu|đây|số|ngày|giờ|năm|quán|cửa hàng|tiệm|món|sách|nội dung|ghi|viết|chữ|sản phẩm|"
    "kinh doanh|công ty|hãng|hiệu|liên|web|mail|ăn|uống|đường|quận|phường|tỉnh|phố|của ai|thời gian|khi nào"
)
# These questions share their last words with ones that a sign does answer, so only their subject tells them apart.
_LIVING_THINGS = (
    *(
        f"{classifier} {animal}"
        for classifier in ("con", "chú")
        for animal in ("chó", "mèo", "chim", "vẹt", "thỏ", "ngựa")
    ),
    *("em bé", "đứa trẻ", "cô gái", "chàng trai", "bà cụ", "ông cụ", "anh bảo vệ", "người đi đường", "người chụp ảnh"),
)
_PLACES_IN_PICTURE = ("", "", "", "này", "kia", "đó", "trong ảnh", "trong hình", "bên trái", "ở đây")
_ASKED_OF_A_SIGN = (
    *3 * ["tên gì", "tên là gì"],
    "có tên là gì",
    "ở đâu",
    "là của ai",
    "sinh ngày nào",
    "nặng bao nhiêu",
)
_SHARE_OF_PICTURES = 0.25


def ask_about_a_living_thing(rng: Random) -> Asked:
    """Return a question such as "con chó này tên gì?", which no sign answers."""
    parts = (rng.choice(each) for each in (_LIVING_THINGS, _PLACES_IN_PICTURE, _ASKED_OF_A_SIGN))
    question = " ".join(filter(None, parts)) + rng.choice(("?", " ?", ""))
    return Asked(type_casually(question, rng), "", "off_topic")


class OutOfPlace:
    """Asks what a kind of picture never says.

    Args:
        peoples_questions: about street photos.
    """

    def __init__(self, peoples_questions: Iterable[str]) -> None:
        self._about_streets = [question for question in peoples_questions if not _ASKED_OF_ANY_TEXT.search(question)]

    def ask(self, kind: str, rng: Random) -> list[Asked]:
        """Return one such question about a picture of this `kind`, or more often none."""
        if rng.random() >= _SHARE_OF_PICTURES:
            return []
        if rng.random() < 0.25:
            return [ask_about_a_living_thing(rng)]
        if kind in _INDOOR_KINDS and self._about_streets and rng.random() < 0.5:
            return [Asked(type_casually(rng.choice(self._about_streets), rng), "", "off_topic")]
        fields = [field for kinds, own in _OWN_FIELDS.items() if kind not in kinds for field in own]
        return [ask_for(rng.choice(fields), "", rng)]
