"""Each command and button, and what it does."""

# Importing a module adds its commands to their group.
from bot.discord_ui.handlers import (  # noqa: F401
    admin,
    admin_rules,
    admin_settings,
    coins,
    learning,
    me,
    past,
    review,
    seating,
    tournament,
)
