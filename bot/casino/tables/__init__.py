"""Seating people, dealing rounds and paying them."""
