"""Drawing in a child process, which is started again if it has died.

Beside plain pipes, a process pool costs four times the CPU a picture, and 25 MB more.
"""

import asyncio
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from pathlib import Path

from bot.pictures.subjects import Subject

_COMMAND = sys.executable, "-m", "bot.pictures"
# Started from here, the child imports the same `bot` as this process did.
_PACKAGE_ROOT = Path(__file__).parents[2]


class DrawingProcess:
    def __init__(self) -> None:
        self._child: Process | None = None
        self._starting, self._reading = asyncio.Lock(), asyncio.Lock()

    async def start(self) -> Process:
        async with self._starting:
            if self._child is None or self._child.returncode is not None:
                self._child = await asyncio.create_subprocess_exec(
                    *_COMMAND, cwd=_PACKAGE_ROOT, stdin=PIPE, stdout=PIPE
                )
            return self._child

    async def draw(self, subject: Subject) -> bytes:
        """Don't cancel this, or its picture would be taken for the next one."""
        child = await self.start()
        assert child.stdin
        assert child.stdout
        child.stdin.write(pickle.dumps(subject))
        # The lock is first come, first served, which is the order of the answers.
        async with self._reading:
            length = int.from_bytes(await child.stdout.readexactly(4))
            answer: bytes | str = pickle.loads(await child.stdout.readexactly(length))
        if isinstance(answer, str):
            raise ChildProcessError(answer)
        return answer

    async def aclose(self) -> None:
        if self._child and self._child.returncode is None:
            self._child.kill()
            await self._child.wait()
