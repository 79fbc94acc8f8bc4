import asyncio
import inspect
import time

# Reached only by a test that has failed.
PATIENCE_SECONDS = 90


async def until(condition, about=None, every_seconds=0.02):
    """The condition's first true value. `about` is shown if there is none."""
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < give_up_at:
        value = condition()
        if value := await value if inspect.isawaitable(value) else value:
            return value
        await asyncio.sleep(every_seconds)
    raise AssertionError(f"Waited in vain for {inspect.getsource(condition).strip()}\n{about}")
