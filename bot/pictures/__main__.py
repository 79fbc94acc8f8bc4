"""The drawing process. It ends when its input does, and so never outlives the bot.

It reads pickled subjects. For each it writes a length, and then a pickle of the image, or else of
the traceback as text.
"""

import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress

if __name__ == "__main__":
    # Ctrl+C reaches this process too, but the bot may still want a picture as it stops.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        # If the bot is killed in the middle of a picture, this ends with no traceback.
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        os.nice(5)

    from bot.pictures.draw import draw

    with suppress(EOFError, ConnectionError):
        while subject := pickle.load(sys.stdin.buffer):
            try:
                answer = pickle.dumps(draw(subject))
            except Exception:
                answer = pickle.dumps(traceback.format_exc())
            sys.stdout.buffer.write(len(answer).to_bytes(4) + answer)
            sys.stdout.buffer.flush()
