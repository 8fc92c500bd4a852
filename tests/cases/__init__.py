"""Reference answers, worked out by separate programs from the rules, and shared boards."""

import json
from pathlib import Path

FOLDER = Path(__file__).parent

THREE_MOVES = "...B../...R../...R../...B../.R.B.."
# Full, and far too deep to finish: for testing limits.
ENDLESS = "RBGRBGRB/BGRBGRBG/RRBBGGRR/GBRGBRGB/BGGRRBBG/RBRGBGRB/GRBBGRGR/BGRGRBBG"


def cases(game):
    return json.loads((FOLDER / f"{game}.json").read_text())
