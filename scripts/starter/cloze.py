"""Questions about whatever a sign says: one of its statements, with a part of it asked for."""

from random import Random

from viconsformer import Scene
from viconsformer.data.synthetic import Asked, type_casually

_FOR_NUMBERS = ("bao nhiêu", "là bao nhiêu", "mấy", "số mấy", "nào", "là gì")
_FOR_ENDINGS = ("gì", "là gì", "nào", "cái gì", "điều gì", "những gì")
_FOR_OPENINGS = ("cái gì", "loại nào", "điều gì", "những gì", "cái nào")
_FRAMES = (
    *5 * ["{}"],
    *("theo tấm biển, {}", "biển ghi {}", "ở đây {}", "cho mình hỏi {}", "cho tôi biết {}", "trong ảnh {}"),
    *("{} vậy", "{} thế", "{} nhỉ", "{} theo bảng này", "chỗ này {}", "nơi này {}"),
)


def _bare(words: list[str]) -> str:
    return " ".join(words).lower().strip(" :-–•*,.")


def cloze(scene: Scene, rng: Random) -> Asked | None:
    """Ask for the value after a label, the number that ends a line, or a line's start or end. Not every line suits."""
    lines = [line.text.split() for line in scene.lines]
    at = rng.randrange(len(lines))
    words = lines[at]
    if len(words) < 4 and at + 1 < len(lines):
        words = words + lines[at + 1]
    labels = [index + 1 for index, word in enumerate(words[:-1]) if word.endswith(":")]
    numbers = [index for index, word in enumerate(words) if index and word[0].isdigit()]
    if labels:
        cut = labels[0]
        end = labels[1] - 1 if len(labels) > 1 else len(words)
        quote, answer, forms = words[:cut], words[cut:end], ("{} là gì", "{} bao nhiêu", "{}", "{} của nơi này là gì")
    elif numbers and len(words) - numbers[0] <= 2:
        quote, answer = words[: numbers[0]], words[numbers[0] :]
        forms = tuple(f"{{}} {word}" for word in _FOR_NUMBERS)
    elif len(words) >= 4 and not numbers:
        size = rng.randint(1, min(4, len(words) - 2))
        if rng.random() < 0.75:
            quote, answer, forms = words[:-size], words[-size:], tuple(f"{{}} {word}" for word in _FOR_ENDINGS)
        else:
            quote, answer, forms = words[size:], words[:size], tuple(f"{word} {{}}" for word in _FOR_OPENINGS)
    else:
        return None
    everything = _bare([word.text for word in scene.words])
    if not _bare(answer) or len(_bare(quote)) < 3 or everything.count(_bare(quote)) != 1 or len(quote) > 9:
        return None
    question = rng.choice(_FRAMES).format(rng.choice(forms).format(_bare(quote)))
    return Asked(type_casually(question, rng), " ".join(answer), "cloze")
