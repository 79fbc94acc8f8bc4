"""What each process of a long run does. A spawned one can't import it from `__main__`."""

import asyncio
import gc
import time

from tests.compiled_sql import share_compiled_statements
from tests.simulation.runs import run_quickly


def prepare_process():
    share_compiled_statements()
    gc.freeze()
    # A run makes little garbage that has cycles, so it is collected once, at the run's end.
    gc.disable()


def play(kind, seed, count):
    began = time.process_time()
    tally = asyncio.run(run_quickly(seed, count, kind)).tally
    gc.collect()
    return tally, time.process_time() - began
