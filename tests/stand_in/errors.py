"""Discord's error answers."""

from enum import Enum


class Code(Enum):
    """Each is an HTTP status and a JSON error code."""

    UNAUTHORIZED = 401, 0
    UNKNOWN_ROUTE = 404, 0
    UNKNOWN_CHANNEL = 404, 10003
    UNKNOWN_MEMBER = 404, 10007
    UNKNOWN_MESSAGE = 404, 10008
    UNKNOWN_USER = 404, 10013
    UNKNOWN_WEBHOOK = 404, 10015
    UNKNOWN_INTERACTION = 404, 10062
    ALREADY_ACKNOWLEDGED = 400, 40060
    OPENING_DMS_TOO_FAST = 403, 40003
    QUARANTINED = 403, 20026
    DMS_CLOSED = 403, 50007
    MISSING_ACCESS = 403, 50001
    ENTRY_POINT_LEFT_OUT = 400, 50240
    ANOTHERS_MESSAGE = 403, 50005
    INVALID_WEBHOOK_TOKEN = 401, 50027
    INVALID_FORM_BODY = 400, 50035


class ApiError(Exception):
    def __init__(self, code: Code, detail: str = "") -> None:
        super().__init__(f"{code.name} {detail}".strip())
        self.code = code


def invalid(detail: str) -> ApiError:
    return ApiError(Code.INVALID_FORM_BODY, detail)
