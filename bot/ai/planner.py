"""Finding each game's plan: shipped, in memory, on disk, or else solved by a child process.

A child holds neither this process's GIL nor, once it ends, any memory.
"""

import logging
import sys
import threading
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from time import monotonic
from typing import NamedTuple

from cachetools import LRUCache

from bot.ai import plan_folder
from bot.ai.plan import Game, Plan
from bot.ai.shipped import DEFAULT_GAME, PLAN_FILES, shipped_plan
from bot.round.phases import Outage

log = logging.getLogger(__name__)

PLANS_IN_MEMORY = 32
RETRY_SECONDS = 600
SOLVER = (sys.executable, "-m", "bot.ai.solver")
# Started from here, the child imports the same `bot` as this process did.
_PACKAGE_ROOT = Path(__file__).parents[2]


class _Failure(NamedTuple):
    kind: Outage
    description: str
    retry_at: float


class Planner:
    """Solves one game at a time. Any thread may call it."""

    timeout_seconds: float = 60

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._plans = LRUCache[Game, Plan](PLANS_IN_MEMORY)
        self._failures = LRUCache[Game, _Failure](PLANS_IN_MEMORY)
        self._solving: dict[Game, Future[None]] = {}
        self._worker = ThreadPoolExecutor(1, "solver")
        self._child: Popen[bytes] | None = None
        self._is_closed = False
        # Read it now, so that the first deal needn't.
        shipped_plan(DEFAULT_GAME)

    def plan_for(self, game: Game) -> Plan | None:
        """The plan if it is ready. If not, this starts solving it, unless that failed lately."""
        if game in PLAN_FILES:
            return shipped_plan(game)
        with self._lock:
            failure = self._failures.get(game)
            if game in self._solving or (failure and monotonic() < failure.retry_at):
                return None
            if plan := self._plans.get(game) or plan_folder.read(self._folder, game):
                self._plans[game] = plan
                self._failures.pop(game, None)
            elif not self._is_closed:
                self._solving[game] = self._worker.submit(self._solve, game)
            return plan

    def failure_of(self, game: Game) -> Outage | None:
        """None while it is queued, being solved or ready."""
        with self._lock:
            failure = self._failures.get(game)
            return failure.kind if failure and game not in self._solving else None

    def failures(self) -> tuple[str, ...]:
        """For the host: each game that failed and has not been solved since, with the cause."""
        with self._lock:
            return tuple(failure.description for failure in self._failures.values())

    def wait_for(self, game: Game) -> Plan | None:
        """As `plan_for`, but it blocks until solving ends. Not for the event loop."""
        Planner.plan_for(self, game)
        if solving := self._solving.get(game):
            with suppress(CancelledError):
                solving.result()
        return Planner.plan_for(self, game)

    def close(self) -> None:
        """End any child process, and start no more. Plans that are ready can still be had."""
        with self._lock:
            self._is_closed = True
            if self._child:
                self._child.kill()
        self._worker.shutdown(wait=False, cancel_futures=True)

    def _solve(self, game: Game) -> None:
        try:
            printed = self._run_solver(game)
            plan = Plan.from_bytes(printed)
        except TimeoutExpired:
            self._fail(game, Outage.SOLVER_TOO_SLOW, f"it took over {self.timeout_seconds} s")
        except Exception as error:
            self._fail(game, Outage.SOLVER_FAILED, str(error))
        else:
            plan_folder.write(self._folder, game, printed)
            with self._lock:
                self._plans[game] = plan
                self._failures.pop(game, None)
                del self._solving[game]

    def _fail(self, game: Game, kind: Outage, cause: str) -> None:
        table = f"{game.seats} seats, pushing" if game.has_push else f"{game.seats} seats"
        description = f"{game.hand_size} cards, {table}, {game.rules.text}: {cause}"
        with self._lock:
            del self._solving[game]
            if not self._is_closed:
                self._failures[game] = _Failure(kind, description, monotonic() + RETRY_SECONDS)
                log.warning("Can't solve the AI's plan for %s", description)

    def _run_solver(self, game: Game) -> bytes:
        command = [*SOLVER, str(game.hand_size), str(game.seats), game.rules.text]
        command += ["push"] * game.has_push
        # Not `subprocess.run`, whose child `close` couldn't kill. In a group of its own, so that
        # Ctrl+C doesn't end it first and count as a failure.
        with Popen(
            command, cwd=_PACKAGE_ROOT, stdin=DEVNULL, stdout=PIPE, stderr=PIPE, process_group=0
        ) as child:
            self._child = child
            try:
                printed, errors = child.communicate(
                    timeout=0 if self._is_closed else self.timeout_seconds
                )
            finally:
                child.kill()
        if child.returncode:
            last_line = errors.decode(errors="replace").strip().rpartition("\n")[2]
            raise ChildProcessError(f"the solver ended with status {child.returncode} {last_line}")
        return printed


class WaitingPlanner(Planner):
    """For a command that serves no clicks, and so can wait."""

    def plan_for(self, game: Game) -> Plan | None:
        return self.wait_for(game)
