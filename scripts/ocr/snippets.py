"""Short texts to render. Many are nonsense, so that the head learns to look at marks rather than guess them."""

import random
import re
import string
import unicodedata
from collections import Counter
from itertools import accumulate

from viconsformer.core.text import ACCENTED_LETTERS, strip_accents
from viconsformer.extractors.ocr.alphabet import FOREIGN_LETTERS

_TONES = "\u0300\u0301\u0303\u0309\u0323"
_FIGURES = (
    *("0### ### ###", "0###.###.###", "09########", "(0##) #### ####", "0##-###", "+84 ##", "##.000đ", "###.000"),
    *("##K", "##k/kg", "#h##", "##:## - ##h", "##/##/20##", "19##", "##%", "###/##L", "##L", "Q.#", "P.##,", "#,#m"),
    *("#", "##", "###", "##°C", "##$", "L#-L##", "TP.LLL", "L.L.", "LLL", "www.W.vn", "W@W.com", "W_W", "W's", "N#"),
    *("ĐT: 0###", "ĐC: ##", "PGS.TS.", "ThS.", "NXB", "# = #"),
    *("##,000", "#,###,000", "##/##/20## ##:##", "##:##:##", "HD######-###", "#,00", "##.###đ/L", "###-###"),
)
_JOINERS = (" - ", "-", ", ", ": ", ". ", " & ", " • ", " * ", " | ", "/", " + ", "; ", " #", "! ", "? ", "... ")
_LEADERS = (" .... ", "......", " .......", "........ ")


class Snippets:
    def __init__(self, corpora: list[list[str]]) -> None:
        self._corpora = corpora = [list(dict.fromkeys(corpus)) for corpus in corpora]
        counts = Counter(
            word for corpus in corpora for phrase in corpus for word in re.findall(r"[^\W\d_]+", phrase.lower())
        )
        self._words = list(counts)
        self._cumulative = list(accumulate(count**0.4 / (4 if word.isascii() else 1) for word, count in counts.items()))
        self._plain_words = [word for word in counts if word.isascii() and len(word) > 3] or ["mail"]
        self._with_letter = [
            words for letter in ACCENTED_LETTERS if (words := [word for word in counts if letter in word])
        ]

    def _word(self, rng: random.Random) -> str:
        kind = rng.random()
        if kind < 0.3:  # rare letters get their turn
            return rng.choice(rng.choice(self._with_letter))
        word = rng.choices(self._words, cum_weights=self._cumulative)[0]
        if kind < 0.5:
            letters = re.sub(f"[{_TONES}]", rng.choice([*_TONES, ""]), unicodedata.normalize("NFD", word))
            return unicodedata.normalize("NFC", letters)
        if kind < 0.51:
            twin = rng.choice(FOREIGN_LETTERS).lower()
            return rng.choice(self._plain_words).replace(strip_accents(twin), twin, 1)
        return word

    def _figure(self, rng: random.Random) -> str:
        choices = {"#": string.digits, "L": string.ascii_uppercase + "Đ", "W": self._plain_words}
        return "".join(rng.choice(choices.get(slot, slot)) for slot in rng.choice(_FIGURES))

    def pick(self, rng: random.Random, receipt: bool = False) -> str:
        count = rng.choices([1, 2, 3, 4, 6], [2, 6, 6, 3, 1])[0]
        kind = rng.random()
        if kind < 0.55:
            words = rng.choice(rng.choice(self._corpora)).split()
            start = rng.randint(0, max(len(words) - count, 0))
            words = words[start : start + count]
        elif kind < 0.6:
            words = rng.choices(self._plain_words, k=min(count, 2))
        else:
            words = [self._word(rng) for _ in range(count)]
        text = words[0]
        for word in words[1:]:
            text += (rng.choice(_JOINERS) if rng.random() < 0.06 else " ") + word
        text = rng.choices([text.upper(), string.capwords(text), text.capitalize(), text], [48, 26, 10, 16])[0]
        if rng.random() < (0.3 if receipt else 0.13):
            gap = rng.choice(_LEADERS) if rng.random() < 0.06 else " "
            text = gap.join(rng.sample([text.split()[0], self._figure(rng)], 2))
        if rng.random() < 0.03:
            text = rng.choice(["({})", '"{}"', "- {}", "{}:", "{}!", "{}?", "{}."]).format(text)
        bare = rng.random() < (0.35 if receipt else 0.03)  # many tills cannot print marks
        return (strip_accents(text) if bare else text)[:40].strip()
