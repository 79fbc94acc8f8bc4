"""Views into images."""
