"""Commands, buttons, messages and their delivery: the only code that talks to Discord."""
