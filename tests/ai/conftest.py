import bot.ai.solver  # noqa: F401 (before NumPy, to keep that to one core)
