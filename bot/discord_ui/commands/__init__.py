"""The slash commands as Discord lists them. Their names and options are a public promise."""
