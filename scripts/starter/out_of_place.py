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
_SHARE_OF_PICTURES = 0.15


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
        if kind in _INDOOR_KINDS and self._about_streets and rng.random() < 0.5:
            return [Asked(type_casually(rng.choice(self._about_streets), rng), "", "off_topic")]
        fields = [field for kinds, own in _OWN_FIELDS.items() if kind not in kinds for field in own]
        return [ask_for(rng.choice(fields), "", rng)]
