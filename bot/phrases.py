"""Any layer may mark English text for the catalogues. Only `bot.locales` looks it up."""


def phrase(message: str) -> str:
    return message
