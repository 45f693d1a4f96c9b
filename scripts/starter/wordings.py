"""People's own wordings, for questions about synthetic scenes."""

import re
from collections import Counter
from random import Random

from viconsformer.data.synthetic import Asked, SyntheticScene, type_casually

_PLACE = (
    r"(cửa hàng|cửa tiệm|quán|tiệm|nhà hàng|công ty|khách sạn|shop|nhà thuốc|nơi|quầy|gian hàng|cơ sở|đại lý|trung tâm)"
)
# Rules that tell which field a question asks for. The first to match decides.
_RULES = {
    "off_topic": r"màu (gì|sắc|nào)|đang (làm gì|đứng|ngồi|cầm|đi|mặc)"
    r"|có bao nhiêu (người|chiếc|cái|con|cây)|thời tiết|mặc (áo|trang phục|gì)",
    "phone": r"số điện thoại|liên (hệ|lạc).* số|hotline",
    "address": rf"địa chỉ (?!web|email|trang)|^{_PLACE}.* (nằm|tọa lạc|toạ lạc) (ở|tại)",
    "hours": r"(mở cửa|hoạt động|làm việc|phục vụ).* (giờ|thời gian)|(giờ|thời gian) (mở cửa|hoạt động|làm việc)",
    "name": rf"^tên (của )?{_PLACE}|^{_PLACE}.* tên (gọi )?(là )?gì",
    "trade": rf"^{_PLACE}.* (bán|kinh doanh|cung cấp|chuyên) .*(gì|nào)",
    "text": r"^(trên |nội dung )?(tấm |cái )?(biển|bảng|băng rôn).* (ghi|viết|nội dung) .*gì",
}
_COMMON_WORDS = 450
_PEOPLES_SHARE = 0.25


class PeoplesWordings:
    """Real questions about street photos, sorted into fields by rules."""

    def __init__(self, questions: list[str]) -> None:
        counts = Counter(word for question in questions for word in question.split())
        common = {word for word, _ in counts.most_common(_COMMON_WORDS)}
        self.by_type: dict[str, list[str]] = {kind: [] for kind in _RULES}
        for question in dict.fromkeys(questions):
            kind = next((kind for kind, rule in _RULES.items() if re.search(rule, question)), None)
            # A rare word is usually the name of one shop, which our picture does not show.
            if kind == "off_topic" or (kind and common.issuperset(question.split()) and question.count(" ") < 13):
                self.by_type[kind].append(question)

    def reword(self, asked: Asked, synthetic: SyntheticScene, rng: Random) -> Asked:
        """At times, put a real question in the place of a generated one that means the same."""
        _, answer, kind = asked
        is_whole_field = kind in synthetic.fields and synthetic.fields[kind].text == answer
        # Most of people's questions speak of a shop.
        is_general = kind in ("phone", "text")
        suits = kind == "off_topic" or (is_whole_field and (synthetic.kind == "shop" or is_general))
        if suits and self.by_type.get(kind) and rng.random() < (0.5 if kind == "off_topic" else _PEOPLES_SHARE):
            return asked._replace(question=type_casually(rng.choice(self.by_type[kind]), rng))
        return asked
