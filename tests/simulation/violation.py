class Violation(AssertionError):
    """The bot broke one of its promises."""


def require(condition, promise, *evidence):
    if not condition:
        raise Violation(": ".join([promise, *map(repr, evidence)]))
