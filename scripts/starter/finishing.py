"""The last steps for a training picture of any source."""

from random import Random

from asked_picture import AskedPicture
from dev_sets import HeldOut
from misreading import with_other_diacritic

from viconsformer import Scene, normalize
from viconsformer.data.synthetic.trimming import trimmed

_BOXLESS_SHARE = 0.07
_WRONG_DIACRITIC_SHARE = 0.05
_LOST_LETTER_SHARE = 0.03


def _with_slip(question: str, rng: Random) -> str:
    """No word is dropped and no figure changed, since that could turn a listed dish into a near miss."""
    words = question.split()
    at = rng.randrange(len(words))
    chance = rng.random()
    if chance < _WRONG_DIACRITIC_SHARE:
        words[at] = with_other_diacritic(words[at], rng)
    elif chance < _WRONG_DIACRITIC_SHARE + _LOST_LETTER_SHARE and len(words[at]) > 3 and words[at].isalpha():
        cut = rng.randrange(len(words[at]))
        words[at] = words[at][:cut] + words[at][cut + 1 :]
    return " ".join(words)


def _without_boxes(picture: AskedPicture, rng: Random) -> AskedPicture:
    """Other OCRs' dumps are lists of lines or of words. Questions about sizes and places then have no answer."""
    parts = picture.scene.lines if rng.random() < 0.5 else picture.scene.words
    return AskedPicture(Scene([part.text for part in parts]), [each for each in picture.asked if each.type != "text"])


def can_be_copied(answer: str, scene: Scene) -> bool:
    """Return whether each word of `answer` is a word of the scene, or part of one."""
    text = normalize(" ".join(scene.texts))
    return all(word in text for word in normalize(answer).split())


def finish(picture: AskedPicture, held_out: HeldOut, may_lose_boxes: bool, rng: Random) -> AskedPicture:
    """Make a picture ready for training.

    Args:
        picture: from a source.
        held_out: the dev sets' wordings. A question that is one of them, before or after its slips, is left out.
        may_lose_boxes: whether the scene is at times given without its boxes.
        rng: the source of randomness.

    Returns:
        The picture, with only such answers as can be copied from it.
    """
    if may_lose_boxes and rng.random() < _BOXLESS_SHARE:
        picture = _without_boxes(picture, rng)
    kept = []
    for asked in picture.asked:
        typed, answer = _with_slip(asked.question, rng), trimmed(asked.answer, asked.type)
        if asked.question not in held_out and typed not in held_out and can_be_copied(answer, picture.scene):
            kept.append(asked._replace(question=typed, answer=answer))
    return AskedPicture(picture.scene, kept)
