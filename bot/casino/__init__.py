"""What the house does, with no word of Discord.

Most of it is plain functions that take a `UnitOfWork`, which is one transaction. The `Dealer` runs
them: it commits, sets the timers, and publishes what changed.
"""
