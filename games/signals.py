from django.dispatch import Signal

game_settled = Signal()
"""Sent with ``game`` once it is verified, rejected or void.

It only hurries things: a receiver must also find such games by a sweep of its own.
"""
