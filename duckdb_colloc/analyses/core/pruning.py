"""A ranking with a limit first counts only what can reach a high score, and asks for less until that is enough."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pyarrow as pa

NO_FLOOR = float("-inf")


def pruned(
    rank: Callable[[float], "pa.Table"],
    floor: float,
    reached: Callable[["pa.Table"], float | None],
    lowered: Callable[[float], float],
) -> "pa.Table":
    """`rank` may leave out whatever scores below the floor that it is given. `reached` is the score of a ranking's last
    row, and None if it is too short. `lowered` gives the next floor to try, and at last NO_FLOOR."""
    while True:
        ranked = rank(floor)
        last = NO_FLOOR if (score := reached(ranked)) is None else score
        if last >= floor:
            return ranked
        # The true ranking reaches at least as high as this one did.
        floor = max(last, lowered(floor))
