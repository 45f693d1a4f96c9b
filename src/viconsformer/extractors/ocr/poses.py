"""The ways in which a line can lie in the strip that was cut around it. The shipped head depends on this order."""

from enum import IntEnum


class Pose(IntEnum):
    """How the text of a line lies in its strip."""

    UPRIGHT = 0
    UPSIDE_DOWN = 1
    MIRRORED = 2  # left and right are swapped, as seen through a window
    REFLECTED = 3  # top and bottom are swapped, as seen in water

    @property
    def runs_backwards(self) -> bool:
        """Whether the first letter is on the right."""
        return self in (Pose.UPSIDE_DOWN, Pose.MIRRORED)

    @property
    def hangs_down(self) -> bool:
        """Whether the tops of the letters point down."""
        return self in (Pose.UPSIDE_DOWN, Pose.REFLECTED)
