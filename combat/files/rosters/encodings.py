"""Bytes to text, in the encodings that spreadsheets write in German and English.

chardet does not fit: it takes some short Windows files for DOS, and reads an apostrophe as Æ.
"""

import codecs
import re

# UTF-32 comes first, since its mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# Excel's "CSV", "CSV (MS-DOS)" and "CSV (Macintosh)". In a tie, the first wins.
_LEGACY = ("cp1252", "cp850", "mac_roman")
_SAMPLE = 256 * 1024
_UNLIKELY = re.compile(
    r"[^\x00-\x7fäöüßáàâçéèêëíîïñóôúûøåæÄÖÜÉ„“”‚‘’–—…€×°½\xa0]"
    r"|(?<=[a-z])[ÄÖÜÉ„]|(?<=[A-Za-z])[„“”‚…](?=[a-z])"
)
_CONTINUATIONS = bytes(range(0x80, 0xC0)).decode("cp1252", "ignore")
_READ_AS_1252 = re.compile(f"[ÂÃ][{_CONTINUATIONS}]|â€[{_CONTINUATIONS}]|ï»¿")


def decoded(data: bytes) -> str:
    """With plain line ends. It mends UTF-8 that was read as Windows-1252 on the way: JÃ¤ger."""
    text = _READ_AS_1252.sub(lambda found: found[0].encode("cp1252").decode(), _guessed(data))
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "").rstrip("\x00\x1a")


def _guessed(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    sample = data[:_SAMPLE]
    for offset, encoding in enumerate(("utf-16-be", "utf-16-le")):
        if sample[offset::2].count(0) > len(sample) / 4:
            return data.decode(encoding, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        sample = data[max(0, error.start - 1) :][:_SAMPLE]
    return data.decode(min(_LEGACY, key=lambda one: _oddities(sample, one)), "replace")


def _oddities(sample: bytes, encoding: str) -> int:
    return len(_UNLIKELY.findall(_READ_AS_1252.sub("", sample.decode(encoding, "replace"))))
