"""Bytes as text."""

import pytest

from puzzlewidgets.table.decoding import decode

FRAMES = [
    "{}",
    "RR.R {}",
    "# {}\n..B\nRRB",
    '[{{"puzzle":"#..#/..##/..../.... .##/##. ###","notes":"{}"}}]',
    "puzzle;notes\n" + "RR.R;x\n" * 500 + "R;{}",
]
WESTERN = ["é", "€", "×", "“a”", "±§¶", "Größe – solução ½ 5 € ¿qué? l’été", "charset=utf-16 é"]
WORLD = ["", "да", "राम रीम", "ᏣᎳᎩ ᚠᚢᚦ", "😀🎉", "难题很难" * 9, "ｱｲｳ한글", "then a\0", *WESTERN]


def texts(frames, notes):
    """Only an even number of bytes can pass for UTF-16, so each comes in two lengths."""
    return [frame.format(note) + end for frame in frames for note in notes for end in ("", "\n")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_reads_as_itself(encoding):
    for text in texts(FRAMES, WORLD):
        assert decode(text.encode(encoding)) == (text, ())


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_needs_no_bom(encoding):
    for text in texts(FRAMES[1:], WORLD):
        assert decode(text.encode(encoding)) == (text, ())


def test_windows_1252_is_told_in_one_line():
    for text in texts(FRAMES, WESTERN):
        read, [note] = decode(text.encode("cp1252"))
        assert read == text
        assert "Windows-1252" in note and "encoding=" in note and "\n" not in note
        assert decode(text.encode("cp1252"), "cp1252") == (text, ())


@pytest.mark.parametrize(
    ("content", "encoding", "cause"),
    [
        (b"\x81\x8d\x8f", None, "not text in UTF-8"),
        ("puzzle,notes\nR,難しい。".encode("shift_jis"), None, "not text in UTF-8"),
        ("puzzle".encode("utf-16")[:-1], None, "not text in UTF-8"),
        (b"PK\x03\x04", None, "workbook"),
        (b"caf\xe9", "utf-8", "not text in utf-8"),
        (b"cafe", "klingon", "no text encoding called"),
    ],
)
def test_what_is_not_text_is_refused(content, encoding, cause):
    with pytest.raises(ValueError, match=cause):
        decode(content, encoding)
