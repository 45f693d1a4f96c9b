"""What the OCR can write. The shipped head depends on this order."""

import string

import numpy as np

from ...core.text import ACCENTED_LETTERS, strip_accents

FOREIGN_LETTERS = "äçëïñöüÄÇËÏÑÖÜ"
BLANK = 0  # CTC's "nothing new in this frame"
ALPHABET = (
    "\0 " + string.digits + string.ascii_letters + ACCENTED_LETTERS + FOREIGN_LETTERS + "!\"#%&'()*+,-./:;=?@_|•°$"
)

# Reading ignores case at first, so that doubt between "o" and "O" does not count against either.
CASELESS = "".join(dict.fromkeys(ALPHABET.lower()))
FOLD_CASE = np.array([[character == caseless for caseless in CASELESS] for character in ALPHABET.lower()], np.float32)
FOLD_MARKS = np.array([[strip_accents(marked) == bare for bare in CASELESS] for marked in CASELESS], np.float32)
