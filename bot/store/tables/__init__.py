"""Tables, their rounds, and the messages that follow them."""
