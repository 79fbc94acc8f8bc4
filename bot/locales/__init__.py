"""Views into words. English stands in the source; every other language is one `.po` file here."""
