"""From the bytes that an editor saved to text with plain line ends."""

import codecs
import re

from games.engine.replay.record import ReplayError

MAX_BYTES = 1024 * 1024

_MARKS = {
    codecs.BOM_UTF8: "UTF-8",
    # UTF-32 comes first, because its little-endian mark starts with UTF-16's.
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
}
_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_DOS_END_OF_FILE = "\x1a"


def decode(data: bytes | str) -> str:
    text = _from_bytes(data) if isinstance(data, bytes) else checked_text(data)
    if "\0" in text:
        raise ReplayError(
            "syntax",
            "The file has NUL bytes, so it is not plain text, or is UTF-16 without a byte-order "
            "mark. Save it as UTF-8 text.",
        )
    return _LINE_END.sub("\n", text.removesuffix(_DOS_END_OF_FILE))


def checked_text(text: str) -> str:
    """Refuse text that could not be saved as a replay file."""
    _check_size(len(text))
    try:
        _check_size(len(text.encode()))
    except UnicodeEncodeError:
        raise ReplayError("syntax", "The text has a broken Unicode character.") from None
    return text


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ReplayError("too_large", "The file is over 1 MB, the most that a replay may be.")


def _from_bytes(data: bytes) -> str:
    _check_size(len(data))
    marked = [encoding for mark, encoding in _MARKS.items() if data.startswith(mark)]
    encodings = marked[:1] or ["UTF-8", "Windows-1252"]
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise ReplayError(
        "syntax", f"The file is not valid {' or '.join(encodings)} text. Save it as UTF-8 text."
    )
