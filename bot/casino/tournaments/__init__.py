"""Running a tournament. Its tables are played by `tables/`, which reports to `saving.py`."""
