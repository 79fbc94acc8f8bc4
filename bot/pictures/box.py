"""A rectangle of a picture."""

from typing import NamedTuple

Point = tuple[int, int]
Size = tuple[int, int]


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def centre(self) -> int:
        """Halfway across."""
        return self.left + self.width // 2

    @property
    def middle(self) -> int:
        """Halfway down."""
        return self.top + self.height // 2

    @property
    def size(self) -> Size:
        return self.width, self.height

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)
