"""The notation of one header, ``[Name "value"]``, in both directions."""

import re

from games.engine.replay.record import ReplayError

JUDGED = ("Format", "Variant", "Rules", "Seed", "Deck", "Limit", "Score")
QUOTES = "\"'“”„‟‘’‚«»″"

_NAME = r"\w(?:[\w -]{0,62}\w)?"
OPENING = re.compile(rf"\[\s*({_NAME})\s*(?:[:=]\s*)?[{QUOTES}]")

# Meeting the next header's opening means that this one was never closed.
_VALUE_MARK = re.compile(
    rf"(?P<escape>\\.)|(?P<close>[{QUOTES}][^\S\n]*\])|(?P<line>\n)|\[\w+ *[{QUOTES}]"
)
_ESCAPE = re.compile(r'\\(["\\\[\]nrt]|u(?![dD][89a-fA-F])[0-9a-fA-F]{4})')
_NEEDS_ESCAPE = re.compile(r'["\\\[\]\x00-\x1f\x7f-\x9f\u2028\u2029]')
_ESCAPES = {"\n": "n", "\r": "r", "\t": "t"} | {char: char for char in '"\\[]'}
_UNESCAPES = {letter: char for char, letter in _ESCAPES.items()}

# Names that plainly mean, or plainly do not mean, a judged header.
_MEANINGS = {"timelimit": "Limit", "finalscore": "Score", "speed": None, "store": None}


def read_value(text: str, start: int, *, may_wrap: bool) -> tuple[str, int] | None:
    """The value after an opening quote and where its header ends; None if it never does."""
    for mark in _VALUE_MARK.finditer(text, start):
        if mark["close"]:
            return _ESCAPE.sub(_unescape, text[start : mark.start()]), mark.end()
        if not (mark["escape"] or (mark["line"] and may_wrap)):
            break
    return None


def write_header(name: str, value: object) -> str:
    return f'[{name} "{_NEEDS_ESCAPE.sub(_escape, str(value))}"]'


def check_extra_names(names: list[str]) -> None:
    """Refuse names of unjudged headers that would not read back as themselves."""
    for name in names:
        if not re.fullmatch(_NAME, name) or resembles(name):
            raise ReplayError("syntax", f"{name!r} cannot be the name of an extra header.")
    if len({name.lower() for name in names}) < len(names):
        raise ReplayError("syntax", "Two headers have the same name.")


def resembles(name: str) -> str | None:
    """The judged header that a name is, or is one slip of the keyboard away from."""
    plain = re.sub(r"[\W_]", "", name.lower())
    if plain in _MEANINGS:
        return _MEANINGS[plain]
    return next((judged for judged in JUDGED if _within_a_slip(plain, judged.lower())), None)


def _within_a_slip(a: str, b: str) -> bool:
    """Equal, but for one letter added, dropped, changed or swapped with its neighbour."""
    if abs(len(a) - len(b)) > 1:
        return False
    while a and b and a[0] == b[0]:
        a, b = a[1:], b[1:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[:2][::-1] + b[2:]


def _escape(match: re.Match[str]) -> str:
    return "\\" + _ESCAPES.get(match[0], f"u{ord(match[0]):04x}")


def _unescape(match: re.Match[str]) -> str:
    return _UNESCAPES.get(match[1]) or chr(int(match[1][1:], 16))
