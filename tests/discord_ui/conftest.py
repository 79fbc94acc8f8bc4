import pytest

from bot import ai


@pytest.fixture
def timid_ai(monkeypatch):
    """AI seats that always choose ×1, for a test that must know who will be banker."""
    monkeypatch.setattr(ai, "choose", lambda view, plan, random: 1)
