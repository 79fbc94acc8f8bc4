import dataclasses

from bot import structs


def replace(value, /, **changes):
    """A changed copy, of a `Struct` or of a dataclass."""
    library = structs if isinstance(value, structs.Struct) else dataclasses
    return library.replace(value, **changes)
