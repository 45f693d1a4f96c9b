"""Real training menus, with new prices, asked about in new words and about dishes that they lack."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from statistics import mean

from asked_picture import AskedPicture, ask_for
from lacking import lacking_fields
from matching import find_figure, find_words
from misreading import misread

from viconsformer import Scene
from viconsformer.core.question import Question
from viconsformer.data.synthetic import Asked, recombined, unlisted_name
from viconsformer.processing.layout import bare

# The data set names a dish only in its question.
_PRICE_TEMPLATES = (
    re.compile(r"giá của (.+) là bao nhiêu \?"),
    re.compile(r"món (.+) bao nhiêu tiền \?"),
    re.compile(r"(.+?) (?:được bán với )?giá bao nhiêu \?"),
)
_THOUSANDS = re.compile(r"(?<!\d)(?<!\d[.,])\d{1,3}(?=[.,]?000(?!\d)|k\b)", re.IGNORECASE)
_ENDING_OF_PRICE = re.compile(r"(?:[.,]?000)?\D*$")
_PRICES_EACH = 5
_CANDIDATES = 300
_MAY_LACK = ("phone", "address", "hours", "wifi", "website", "email", "discount")


def _dish_named_in(question: Question) -> str | None:
    matches = (template.fullmatch(question.question) for template in _PRICE_TEMPLATES)
    return next((match[1] for match in matches if match), None)


def plain_dishes(questions: Iterable[Question]) -> list[str]:
    """Return the dishes that some questions name, less those with numbers, notes or very long names."""
    dishes = {dish for question in questions if (dish := _dish_named_in(question))}
    return sorted(dish for dish in dishes if dish.replace(" ", "").isalpha() and dish.count(" ") < 6)


@dataclass
class Menu:
    """One menu, with the labels that were found in its text."""

    scene: Scene
    is_transcribed: bool  # by people, so that it has no misreadings yet
    dishes: list[str] = field(default_factory=list)  # all that are labelled, found or not
    price_of: dict[str, str] = field(default_factory=dict)  # by a dish's true name, its price as read
    dish_at: dict[str, str] = field(default_factory=dict)  # by a price that no other dish has, the dish as read


def align_menus(questions: Sequence[Question], scenes: Mapping[str, Scene], is_transcribed: bool) -> list[Menu]:
    """Find the labels of some menus in their text.

    Args:
        questions: that ask for a dish's price, or for the dish at a price.
        scenes: by file name.
        is_transcribed: whether people wrote the scenes down, rather than the OCR.

    Returns:
        The menus in which a dish and its price were both found.
    """
    by_menu = defaultdict(list)
    for question in questions:
        by_menu[question.file_name].append(question)
    menus = []
    for name, labels in by_menu.items():
        menu = Menu(scenes[name], is_transcribed)
        for question in labels:
            if question.type == "dish":
                _add_dish_at_price(menu, question)
            elif dish := _dish_named_in(question):
                menu.dishes.append(dish)
                price = find_figure(menu.scene, question.answers)
                if price and _was_read(dish, menu.scene):
                    menu.price_of[dish] = price
        menus.append(menu)
    return [menu for menu in menus if menu.price_of]


def _was_read(dish: str, scene: Scene) -> bool:
    """A label may add a heading that is not on the dish's line, so the match is loose, but its words must be there."""
    letters = bare(" ".join(scene.texts))
    share_read = mean(bare(word) in letters for word in dish.split())
    return share_read >= 0.75 and find_words(scene, dish, min_similarity=0.7) is not None


def _add_dish_at_price(menu: Menu, question: Question) -> None:
    named = re.search(r"\d\S*", question.question)
    dish = find_words(menu.scene, question.answers[0], min_similarity=0.9)
    if named and dish:
        thousands = _ENDING_OF_PRICE.sub("", named[0])
        spellings = [named[0], *(thousands + ending for ending in (".000", ",000", "000", ".000đ", "k", ""))]
        if price := find_figure(menu.scene, spellings):
            menu.dish_at[price] = dish


def _repriced(text: str, rise: int) -> str:
    """The same rise for every dish keeps equal prices equal and different ones different."""
    return _THOUSANDS.sub(lambda thousands: str(int(thousands[0]) + rise), text)


class Menus:
    """The training menus.

    Args:
        menus: from `align_menus`.
        dishes: from which those are drawn that a menu lacks.
    """

    def __init__(self, menus: Sequence[Menu], dishes: Sequence[str]) -> None:
        self._menus = menus
        self._dishes = dishes

    def picture(self, index: int, rng: Random) -> AskedPicture:
        menu = self._menus[index % len(self._menus)]
        # So few menus' prices would be learnt by heart.
        rise = rng.choice((0, 5, 10, 20, rng.randint(1, 60), rng.randint(1, 60)))
        scene = menu.scene.replace(texts=[_repriced(text, rise) for text in menu.scene.texts])
        asked = []
        for dish in rng.sample(list(menu.price_of), min(len(menu.price_of), _PRICES_EACH)):
            asked.append(ask_for("price", _repriced(menu.price_of[dish], rise), rng, the_item=dish))
        if menu.dish_at:
            price, dish = rng.choice(list(menu.dish_at.items()))
            asked.append(ask_for("item", _repriced(dish, rise), rng, the_price=_repriced(price, rise)))
        asked += self._unanswerable(menu, scene, rng)
        picture = AskedPicture(scene, asked)
        return misread(picture, rng) if menu.is_transcribed else picture

    def _unanswerable(self, menu: Menu, scene: Scene, rng: Random) -> list[Asked]:
        lines = [line.text for line in scene.lines]
        asked = []
        # Not every dish is labelled, and a name may run over two lines.
        listed = [*menu.dishes, *lines, *(f"{upper} {lower}" for upper, lower in pairwise(lines))]
        candidates = recombined(menu.dishes, rng) + rng.choices(self._dishes, k=_CANDIDATES)
        close_to_labels = unlisted_name(menu.dishes, candidates, rng)
        if close_to_labels and (dish := unlisted_name(listed, [close_to_labels], rng)):
            asked.append(ask_for("price", "", rng, the_item=dish))

        lacking = lacking_fields(scene, _MAY_LACK)
        other = rng.choice([*lacking, "comparison", "comparison", "comparison", "item", "off_topic"])
        if other == "item":
            prices = [f"{rng.randrange(10, 200, 5)}{rng.choice(('.000', 'k'))}" for _ in range(5)]
            if price := unlisted_name(lines, prices, rng):
                asked.append(ask_for("item", "", rng, the_price=price))
        else:
            dish, other_dish = rng.choices(menu.dishes, k=2)
            asked.append(ask_for(other, "", rng, the_item=dish, other_item=other_dish))
        return asked
