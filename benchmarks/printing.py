"""Whether the largest board prints about as quickly in any script as in English.

It needs the fonts that the installer puts on a Pi. Other folders of fonts can be given as arguments.
"""

import json
import random
import resource
import subprocess
import sys
import time
from itertools import accumulate

from benchmarks.harness import compare
from companion.rules.board import parse_board
from companion.rules.race import Race
from companion.sheets import fonts
from companion.sheets.board import board_pdf

SPACES, NAME_LENGTH, SAYING_LENGTH = 144, 40, 160
WORDS = 2000


def letters(first: int, last: int) -> list[str]:
    return [chr(code) for code in range(first, last + 1)]


def syllables(consonants: list[str], vowels: str) -> list[str]:
    return [consonant + vowel for consonant in consonants for vowel in ("", *vowels)]


# What words are made of, and what stands between them.
SCRIPTS = {
    "English": (letters(0x61, 0x7A), " "),
    "Russian": (letters(0x430, 0x44F), " "),
    "Chinese": (letters(0x4E00, 0x59B7), "，"),
    "Korean": (letters(0xAC00, 0xB3CF), " "),
    "Arabic": (letters(0x627, 0x63A), " "),
    "Hebrew and English": (letters(0x5D0, 0x5EA), " and "),
    "Hindi": (syllables(letters(0x915, 0x928), "ािीुे"), " "),
    "Thai": (syllables(letters(0xE01, 0xE23), "าิีุ"), ""),
    "emoji": (
        [*letters(0x1F400, 0x1F43E), *letters(0x1F600, 0x1F64F), *letters(0x1F345, 0x1F37F), "✌🏻", "🇫🇷"],
        "",
    ),
}


def largest_board(script: str) -> Race:
    """Every space has a name and a saying of its own, of the greatest length.

    The words are made up. As in any language, the nth commonest comes 1/n as often as the commonest.
    """
    (signs, gap), chance = SCRIPTS[script], random.Random(1)
    vocabulary = ["".join(chance.choices(signs, k=chance.randint(2, 7))) for _ in range(WORDS)]
    shares = list(accumulate(1 / rank for rank in range(1, WORDS + 1)))

    def words(length: int) -> str:
        return gap.join(chance.choices(vocabulary, cum_weights=shares, k=length))[:length].strip()

    spaces = [
        {"at": at, "name": words(NAME_LENGTH), "saying": words(SAYING_LENGTH)} for at in range(2, SPACES)
    ]
    keys = {"name": words(NAME_LENGTH), "length": SPACES, "start": 1, "layout": "rows", "columns": 12}
    return Race("largest", parse_board(keys | {"space": spaces}), 2)


def print_once(script: str, *folders: str) -> None:
    fonts.FONT_FOLDERS = folders or fonts.FONT_FOLDERS  # type: ignore[assignment]
    board, began = largest_board(script), time.process_time()
    pdf = board_pdf(board)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(json.dumps([time.process_time() - began, len(pdf) / 2**20, peak, len(pdf.missing)]))


def main(*folders: str) -> int:
    """Each is printed by a fresh process, as on the table, and so includes the search for its fonts."""
    met, english = [], 0.0
    for script in SCRIPTS:
        code = "import sys; from benchmarks.printing import print_once; print_once(*sys.argv[1:])"
        answer = subprocess.check_output([sys.executable, "-c", code, script, *folders])
        seconds, size, peak, missing = json.loads(answer)
        english = english or seconds
        met.append(
            compare(f"{script}: {size:.1f} MB file, {peak:.0f} MB peak", seconds, english, "s of CPU", 3)
        )
        if missing:
            print(f"  No font has {missing} of its signs, so this is the time to print boxes.")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
