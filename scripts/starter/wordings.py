"""Questions as people word and type them."""

import re
from collections import Counter
from random import Random

from misreading import Asked, with_other_mark

from viconsformer.core.text import strip_accents
from viconsformer.data.synthetic import MadeUpScene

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

    def reword(self, asked: Asked, made_up: MadeUpScene, rng: Random) -> Asked:
        _, answer, kind = asked
        is_whole_field = kind in made_up.fields and made_up.fields[kind].text == answer
        suits = kind == "off_topic" or (is_whole_field and (made_up.kind == "shop" or kind in ("phone", "text")))
        if suits and self.by_type.get(kind) and rng.random() < (0.5 if kind == "off_topic" else _PEOPLES_SHARE):
            return rng.choice(self.by_type[kind]), answer, kind
        return asked


def as_typed(question: str, rng: Random) -> str:
    """Now and then with a slip or a word left out, and often without accents."""
    words = question.split()
    at = rng.randrange(len(words))
    chance = rng.random()
    if chance < 0.06:
        words[at] = with_other_mark(words[at], rng)
    elif chance < 0.1 and len(words) > 6:
        del words[at]
    elif chance < 0.13 and len(words[at]) > 2:
        cut = rng.randrange(len(words[at]))
        words[at] = words[at][:cut] + words[at][cut + 1 :]
    question = " ".join(words)
    return strip_accents(question) if rng.random() < 0.18 else question
