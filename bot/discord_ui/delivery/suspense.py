"""When a result that is settled already may be shown. None of this is stored."""

from collections.abc import Callable
from enum import Enum, auto
from functools import partial

from bot.casino.dealer import Clock, Timer

# About what an upload takes, so that the picture lands as the hold ends.
SEND_AHEAD_SECONDS = 0.4
LONGEST_WAIT_FOR_A_PICTURE_SECONDS = 1.5
# From the bets down until a result has stayed for three seconds.
LONGEST_SECONDS = 7


class Stage(Enum):
    HELD = auto()
    """Every message shows the bets down, and the last card face down."""
    TURNING = auto()
    """The table's result is on its way. Own messages wait for it, as they share its picture."""
    OPEN = auto()


class Suspense:
    def __init__(self, clock: Clock) -> None:
        self.stage = Stage.OPEN
        self.has_picture = False
        """Whether the table's came in time. One that came later would move the buttons."""
        self._clock = clock
        self._timer: Timer | None = None
        self._sequel: Timer | None = None

    def hold(self, seconds: float, then: Callable[[], object]) -> None:
        """`then` is called whenever time has moved it on."""
        self._enter(Stage.HELD)
        turn = partial(self._move_on, partial(self.turn, then), then)
        self._timer = self._clock.call_later(max(seconds - SEND_AHEAD_SECONDS, 0), turn)

    def turn(self, then: Callable[[], object]) -> None:
        self._enter(Stage.TURNING)
        give_up = partial(self._move_on, self.open, then)
        self._timer = self._clock.call_later(LONGEST_WAIT_FOR_A_PICTURE_SECONDS, give_up)

    def open(self, *, has_picture: bool = False) -> None:
        self._enter(Stage.OPEN)
        self.has_picture = has_picture

    def put_off(self, sequel: Callable[[], object]) -> None:
        self._sequel = self._clock.call_later(LONGEST_SECONDS, sequel)

    def cancel_sequel(self) -> None:
        if self._sequel:
            self._sequel.cancel()

    def _move_on(self, step: Callable[[], object], then: Callable[[], object]) -> None:
        step()
        then()

    def _enter(self, stage: Stage) -> None:
        if self._timer:
            self._timer.cancel()
        self.stage, self._timer = stage, None
