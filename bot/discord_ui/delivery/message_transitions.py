"""Every transition of a live message. `step` is pure: it does no I/O and reads no clock.

A message has a version that is `wanted` and one that is `shown`. While they differ it goes round
this loop, and a change that comes meanwhile only replaces `wanted`:

    Changed ──► Queue ──PERMITTED──► Send ──Written──► (up to date)
                  ▲                   │
                  └TIMER_FIRED─ Wait ◄┘ Failed

A request is made up only as it is sent, and at most one is in flight, so an old version never
overtakes a newer one. A click on the message skips the queue: the new version goes
as the answer that the click needs anyway.

A message moves to the bottom of a chat in three steps: record the move, post the new copy, delete
the old. A kill between any two leaves enough on the disk to finish it.

Each event changes the facts, and `_plan` then says what the facts call for.
"""

from math import inf
from typing import assert_never

from bot.discord_ui.delivery.live_message import (
    Answer,
    ApiCall,
    Changed,
    Delete,
    Deleted,
    DmOpened,
    Effect,
    Event,
    Failed,
    Failure,
    LiveMessage,
    MessageKind,
    Move,
    OpenDm,
    Queue,
    SaveLocation,
    Send,
    Signal,
    Urgency,
    Wait,
    Write,
    Written,
)
from bot.discord_ui.screens.parts import Screen
from bot.store.tables.messages import MessageLocation
from bot.structs import replace

# After this long, Discord has either taken an answer or will never take it.
ANSWER_SECONDS = 3
RECHECK_SECONDS = 30
LONGEST_BACKOFF_SECONDS = 120
LONGEST_BACKOFF_BEFORE_A_DEADLINE_SECONDS = 4
MOST_FAILURES = 300
# Past this, something in the server is deleting them on purpose.
MOST_REPOSTS = 5


def step(message: LiveMessage, event: Event, now: float) -> tuple[LiveMessage, list[Effect]]:
    after, effects = _plan(_apply(message, event, now), now, event is Signal.PERMITTED)
    if (location := _location(after)) != _location(message):
        effects.insert(0, SaveLocation(location, needs_confirming=after.move is Move.RECORDING))
    return after, effects


def is_news(message: LiveMessage, event: Changed) -> bool:
    wanted = None if message.is_removed else message.wanted
    return (event.screen, event.is_final) != (wanted, message.is_final)


def next_screen(message: LiveMessage) -> Screen | None:
    """`wanted`, without a picture that has had to be left out."""
    screen = message.wanted
    if screen and message.skipped_picture and (picture := screen.picture):
        return screen.text_only() if picture.subject == message.skipped_picture else screen
    return screen


def _needs_large_upload(message: LiveMessage) -> bool:
    picture = (screen := next_screen(message)) and screen.picture
    is_uploaded = picture and message.upload and message.upload.subject == picture.subject
    return bool(picture and picture.is_large and not is_uploaded)


def _location(message: LiveMessage) -> MessageLocation | None:
    if message.kind is MessageKind.PRIVATE or not message.is_pending:
        return None
    # While a deleted message is posted anew, its id stays stored, as the nonce follows from it.
    is_reposting = not message.former_id and message.reposts <= MOST_REPOSTS
    id = message.id or (next(reversed(message.replaced_ids), None) if is_reposting else None)
    channel_id = message.channel_id if id or message.former_id else None
    return MessageLocation(channel_id, id, message.former_id)


def _apply(message: LiveMessage, event: Event, now: float) -> LiveMessage:
    match event:
        case Changed():
            return _clicked(_start_move(_changed(message, event, now)), event)
        case Signal.LOCATION_SAVED if message.move is Move.RECORDING:
            return replace(message, move=Move.POSTING)
        case Signal.TIMER_FIRED if message.recheck_at <= now:
            return replace(message, shown=None, recheck_at=inf, due_at=now)
        case Signal.DOUBTED:
            return replace(message, is_refused=False, recheck_at=now, due_at=now)
        case Signal():
            return message
    message = replace(message, is_sending=False)
    match event:
        case DmOpened(channel_id):
            return replace(message, channel_id=channel_id, has_opened_channel=True, due_at=now)
        case Written():
            return _written(message, event, now)
        case Deleted(message_id):
            return _deleted(message, message_id, now)
        case Failed():
            return _failed(message, event, now)
        case _:
            assert_never(event)


def _changed(message: LiveMessage, event: Changed, now: float) -> LiveMessage:
    if event.should_move and message.id and not (message.move or message.former_id):
        message = replace(message, move=Move.ASKED)
    if not is_news(message, event):
        return message
    is_behind = message.due_at < inf and not event.is_final
    # A table's permission may be back for the next version. Closed DMs are asked only once.
    is_refused = message.is_refused and message.kind is not MessageKind.TABLE
    return replace(
        message,
        wanted=event.screen or message.wanted,
        is_removed=event.screen is None,
        is_final=event.is_final,
        is_pending=message.is_pending or not (event.is_final or is_refused),
        is_refused=is_refused,
        due_at=min(message.due_at, now),
        urgency=min(message.urgency, event.urgency) if is_behind else event.urgency,
    )


def _start_move(message: LiveMessage) -> LiveMessage:
    if message.move is not Move.ASKED or message.is_sending:
        return message
    if message.id is None or message.is_removed:
        return replace(message, move=None)
    # A table that a token posted would show as a reply to a message that is gone.
    token = None if message.kind is MessageKind.TABLE else message.token
    moving = replace(_to_post_anew(message), move=Move.RECORDING, former_id=message.id, token=token)
    return replace(moving, is_pending=True, due_at=0)


def _to_post_anew(message: LiveMessage) -> LiveMessage:
    replaced = (*message.replaced_ids, message.id) if message.id else message.replaced_ids
    return replace(message, id=None, shown=None, upload=None, token=None, replaced_ids=replaced)


def _deleted(message: LiveMessage, message_id: int, now: float) -> LiveMessage:
    if message_id == message.id:
        message = replace(_to_post_anew(message), may_exist=False, recheck_at=inf)
    return replace(
        message,
        stray_ids=tuple(each for each in message.stray_ids if each != message_id),
        former_id=None if message_id == message.former_id else message.former_id,
        failures=0,
        due_at=now,
    )


def _clicked(message: LiveMessage, event: Changed) -> LiveMessage:
    clicked, token = event.clicked_id, event.token
    if not (clicked or token) or clicked in (*message.stray_ids, *message.replaced_ids):
        return message
    # A kill can leave two copies. Ids grow with time, and the newer copy stays.
    if clicked and message.id and clicked < message.id:
        return replace(message, stray_ids=(*message.stray_ids, clicked), due_at=0)
    is_another_copy = clicked and clicked != message.id
    is_due = token and token.answer is Answer.DUE
    # Its handler then only acknowledges it, and brings the token back afterwards.
    if (message.is_sending and (is_due or is_another_copy)) or (message.is_removed and is_due):
        return message
    if is_another_copy:
        strays = (*message.stray_ids, message.id) if message.id else message.stray_ids
        message = replace(
            message, id=clicked, stray_ids=strays, shown=None, upload=None, token=None
        )
    if is_due and _needs_large_upload(message):
        token = None
    # A click has just come through, so Discord may well be back.
    return replace(message, token=token or message.token, due_at=0, failures=0, is_refused=False)


def _written(message: LiveMessage, event: Written, now: float) -> LiveMessage:
    request, picture = event.request, event.request.screen.picture
    shown: Screen | None = request.screen
    if picture and not picture.url and event.upload is None:
        shown = request.screen.text_only()
        message = replace(message, skipped_picture=picture.subject)
    # A repeated nonce returns the earlier try's message, which may be an older version.
    is_unknown = message.may_exist and not (request.message_id or request.token)
    has_changed = message.due_at < inf
    return replace(
        message,
        id=event.message_id,
        token=event.token if message.token is request.token else message.token,
        shown=None if is_unknown else shown,
        upload=None if is_unknown else event.upload,
        may_exist=False,
        is_held=False,
        move=None if message.move is Move.POSTING else message.move,
        failures=0,
        due_at=message.due_at if has_changed and not is_unknown else now,
    )


def _failed(message: LiveMessage, event: Failed, now: float) -> LiveMessage:
    request, failure = event.request, event.failure
    token = request.token if isinstance(request, Write | Delete) else None
    message = replace(message, due_at=now)
    if failure is Failure.TRANSIENT and message.failures < MOST_FAILURES:
        message = _in_doubt(message, request, now)
        due_at = max(message.due_at, now + event.retry_after)
        return replace(message, due_at=due_at, is_held=message.is_held or event.retry_after > 0)
    if token:
        # Whatever the token met, the ordinary way gets a try of its own.
        return replace(message, token=None) if message.token is token else message
    if failure is Failure.LOGGED_OUT:
        # It stays pending, for a start with a token that works.
        return replace(message, due_at=inf, recheck_at=inf, failures=message.failures + 1)
    if isinstance(request, Delete):
        return _deleted(message, request.message_id, now)
    if failure is Failure.MESSAGE_GONE and message.id:
        return replace(_to_post_anew(message), reposts=message.reposts + 1)
    has_stored_channel = (
        message.kind is MessageKind.DM and message.channel_id and not message.has_opened_channel
    )
    if failure is Failure.CHANNEL_GONE and has_stored_channel:
        # It may be another application's, from before the host changed the token.
        return replace(_to_post_anew(message), channel_id=None)
    if message.move is Move.POSTING:
        # Without the right to post, it goes on where it was.
        stays = replace(message, id=message.former_id, replaced_ids=message.replaced_ids[:-1])
        return replace(stays, former_id=None, move=Move.IMPOSSIBLE)
    return replace(message, is_refused=True)


def _in_doubt(message: LiveMessage, request: ApiCall | None, now: float) -> LiveMessage:
    """The request may have worked, or may yet."""
    is_pressing = message.urgency is Urgency.DEADLINE
    longest = LONGEST_BACKOFF_BEFORE_A_DEADLINE_SECONDS if is_pressing else LONGEST_BACKOFF_SECONDS
    due_at = now + min(2**message.failures, longest)
    message = replace(message, due_at=due_at, failures=message.failures + 1)
    if not isinstance(request, Write):
        return message
    message, token = replace(message, shown=None, upload=request.upload), request.token
    if request.is_edit:
        message = replace(message, recheck_at=now + RECHECK_SECONDS)
    if token and token.answer is Answer.DUE:
        token = replace(token, answer=Answer.IN_DOUBT, usable_at=now + ANSWER_SECONDS)
        return replace(message, token=token)
    if request.is_edit:
        return message
    # A follow-up has no nonce. A hand by DM is worth the risk of a repeat, by the ordinary way.
    return replace(message, may_exist=True, token=None)


def _plan(message: LiveMessage, now: float, is_permitted: bool) -> tuple[LiveMessage, list[Effect]]:
    message = _start_move(message)
    if message.is_sending or message.move is Move.RECORDING:
        return message, []
    if message.token and message.token.expires_at <= now:
        message = replace(message, token=None)
    is_unwelcome = message.reposts > MOST_REPOSTS and not message.id
    if is_unwelcome or (message.kind is MessageKind.PRIVATE and message.token is None):
        message = replace(message, is_refused=True)
    request = _next_request(message)
    if request is None:
        recheck_at = inf if message.is_refused else message.recheck_at
        is_over = message.is_final or (message.is_refused and message.kind is not MessageKind.TABLE)
        is_pending = message.is_pending and not (is_over and recheck_at == inf)
        message = replace(message, due_at=inf, recheck_at=recheck_at, is_pending=is_pending)
        return message, [Wait(recheck_at)] if recheck_at < inf else []
    token = None if isinstance(request, OpenDm) else request.token
    if is_permitted or (token and token.answer is Answer.DUE):
        return replace(message, is_sending=True, due_at=inf), [Send(request)]
    if (due_at := max(message.due_at, token.usable_at if token else 0)) > now:
        return message, [Wait(due_at)] if due_at < inf else []
    return message, [Queue(message.urgency, is_counted=token is None)]


def _next_request(message: LiveMessage) -> ApiCall | None:
    screen, token, upload = next_screen(message), message.token, message.upload
    is_behind = screen != message.shown or (token and token.answer is Answer.DUE)
    if message.is_removed:
        # Only writing it again finds the id of a message that may have been posted.
        is_in_doubt = message.may_exist or (token and token.answer is Answer.IN_DOUBT)
        is_behind = is_in_doubt and not message.id
    unwanted_ids = message.former_id, *message.stray_ids, message.id if message.is_removed else None
    request: ApiCall
    if message.is_refused:
        return None
    if screen and is_behind:
        if not (upload and screen.picture and screen.picture.subject == upload.subject):
            upload = None
        request = Write(screen, message.channel_id, message.id, token, upload, message.replaced_ids)
    elif unwanted_id := next(filter(None, unwanted_ids), None):
        is_usable = token and token.answer is Answer.GIVEN
        request = Delete(message.channel_id, unwanted_id, token if is_usable else None)
    else:
        return None
    return request if message.channel_id or request.token else OpenDm()
