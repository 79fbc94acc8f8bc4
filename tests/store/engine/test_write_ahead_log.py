"""A file's own log is never refused, wherever a kill or a power cut leaves the two."""

from functools import partial

import pytest

from bot.store.community import servers
from bot.store.engine.outages import Damaged
from bot.store.engine.write_ahead_log import log_of, refuse_foreign_log

LOG_HEADER, FRAME_HEADER, PAGE = 32, 24, 4096
FRAME = FRAME_HEADER + PAGE


@pytest.fixture
async def logs(database):
    """Files with their logs: after four commits, and after three more have begun the log again."""
    file, found = database.address.file, []
    for commits in (4, 3):
        for number in range(commits):
            await database.write(partial(servers.remember, key="n", value=str(number)))
        found.append((file.read_bytes(), log_of(file).read_bytes()))
        await database.outside_transaction(
            lambda tx: tx.exec_driver_sql("PRAGMA wal_checkpoint(RESTART)").all()
        )
    return found


@pytest.fixture
def is_refused(tmp_path):
    def check(data, log):
        file = tmp_path / "left.db"
        file.write_bytes(data)
        log_of(file).write_bytes(log)
        try:
            refuse_foreign_log(file)
        except Damaged:
            return True
        return False

    return check


def test_a_log_that_is_cut_or_torn_anywhere_is_still_the_file_s_own(logs, is_refused):
    (_, older_log), (data, log) = logs
    assert len(older_log) == len(log)
    for at in (LOG_HEADER + n + into for n in range(0, len(log), FRAME) for into in (0, 24, 512)):
        for rest in (b"", bytes(len(log)), older_log[at:]):
            assert not is_refused(data, log[:at] + rest), at


def test_so_is_one_whose_checkpoint_got_any_way(logs, is_refused):
    data, log = logs[0]
    frames = [log[at : at + FRAME] for at in range(LOG_HEADER, len(log), FRAME)]
    first_pages = [each[FRAME_HEADER:] for each in frames if int.from_bytes(each[:4]) == 1]
    assert len(first_pages) == 4
    for page in first_pages:
        assert not is_refused(page + data[PAGE:], log)
    assert not is_refused(logs[1][0], log)


def test_the_file_as_it_was_before_the_last_checkpoint_is_refused(logs, is_refused):
    assert is_refused(logs[0][0], logs[1][1])


async def test_a_commit_that_changes_nothing_writes_nothing(database):
    await database.check_lead()
    assert log_of(database.address.file).stat().st_size == 0
