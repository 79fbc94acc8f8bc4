"""The base of the bot's immutable values.

Each click makes, copies and compares hundreds of them, which msgspec does in C and a frozen
dataclass in Python. The most numerous, which can be in no cycle, have `gc=False`.
"""

from msgspec import Struct, field
from msgspec.structs import asdict, replace

__all__ = ["Struct", "asdict", "field", "replace"]
