"""Replay files: a deal and its actions as text that a person can read and type."""

from games.engine.replay.checking import check_replay
from games.engine.replay.decoding import MAX_BYTES
from games.engine.replay.reading import read_replay
from games.engine.replay.record import Replay, ReplayError, TimedAction
from games.engine.replay.writing import write_replay

__all__ = [
    "MAX_BYTES",
    "Replay",
    "ReplayError",
    "TimedAction",
    "check_replay",
    "read_replay",
    "write_replay",
]
