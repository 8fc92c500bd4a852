"""Say what a campaign lacks and which parameter would help, and what a repair has dropped."""

from collections.abc import Mapping, Sequence

from puzzlewidgets.core import NotFound, Stopped
from puzzlewidgets.core.words import either, plural
from puzzlewidgets.studies.campaigns.candidate import Candidate
from puzzlewidgets.studies.campaigns.hardness import CHANCE
from puzzlewidgets.studies.campaigns.pool import Pool
from puzzlewidgets.table.levels import has_level_columns, levels_of
from puzzlewidgets.table.reader import PuzzleRow


def shortfall(levels: Sequence[Candidate], pool: Pool, ending: str) -> str:
    """Some sentences, or none if all is well. `ending` says why the work stopped early, if so."""
    plan = pool.plan
    is_short = len(levels) < plan.total
    missing = []
    if plan.lengths_matter and plan.total >= len(pool.lengths):
        missing = sorted(set(pool.lengths) - {level.length for level in levels})
    sentences = []
    if is_short:
        sentences.append(_empty_places(len(levels), pool))
    if missing:
        sentences.append(f"No level needs {_moves(missing)}.")
    if ending:
        sentences.append(ending)
    elif sentences:
        sentences += _advice(pool, missing, is_short=is_short)
    for reason, names in _grouped(pool.unchecked).items():
        sentences.append(f"{names} could not be checked, and had to go. {reason}")
    return " ".join(sentences)


def repair_summary(levels: Sequence[Candidate], pool: Pool, kept: Sequence[PuzzleRow]) -> str:
    """How many levels were kept, and then a line for each reason to drop some."""
    chosen = {level.earlier for level in levels}
    reasons = dict.fromkeys(kept, "not checked") | pool.unfit
    for candidate in pool.candidates:
        if candidate.earlier:
            reasons[candidate.earlier] = "out of order, or too like another level"
            if len(chosen - {None}) == pool.plan.total:
                reasons[candidate.earlier] = "more than there is room for"
    dropped = {row: reason for row, reason in reasons.items() if row not in chosen}
    count = len(kept) - len(dropped)
    lines = [f"Kept {count} of {plural(len(kept), 'level')}, and added {len(levels) - count}."]
    for reason, names in _grouped(dropped).items():
        lines.append(f"Dropped as {reason}: {names}.")
    return "\n".join(lines)


def _grouped(reasons: Mapping[PuzzleRow, str]) -> dict[str, str]:
    """For each reason its levels, by their old chapter and number if they had one."""
    names: dict[str, list[str]] = {}
    for row, reason in reasons.items():
        name = levels_of([row])[0] if has_level_columns([row]) else row.id
        names.setdefault(reason, []).append(str(name))
    return {reason: ", ".join(some) for reason, some in names.items()}


def _empty_places(count: int, pool: Pool) -> str:
    plan = pool.plan
    full, rest = divmod(count, plan.levels)
    gaps = []
    first_empty = full + 1
    if rest:
        gaps.append(f"chapter {full + 1} has {rest} of {plan.levels}")
        first_empty += 1
    if first_empty == plan.chapters:
        gaps.append(f"chapter {first_empty} is empty")
    elif first_empty < plan.chapters:
        gaps.append(f"chapters {first_empty} to {plan.chapters} are empty")
    return f"The campaign has only {count} of {plan.total} levels: {', and '.join(gaps)}."


def _advice(pool: Pool, missing: list[int], *, is_short: bool) -> list[str]:
    plan = pool.plan
    if not pool.source.tries:
        return ["The kept levels fill every place. To make room, raise chapters or levels."]
    sentences = []
    if unused := [length for length in missing if pool.found[length]]:
        sentences.append(
            f"Puzzles of {_moves(unused)} were found, but each breaks the order of {plan.by} or is "
            "too like another level."
        )
    ways = []
    never_found = [length for length in missing if not pool.found[length]]
    if failure := _failure(pool, never_found):
        sentences.append(_cause(failure))
        if isinstance(failure, Stopped):
            ways.append("raise effort or memory_limit")
    elif is_short or never_found:
        sentences.append(f"{pool.source.tries:,} tries gave too few different puzzles.")
    if unused and plan.by != CHANCE:
        ways.append("leave out by")
    if unused and any(candidate.kept for candidate in pool.candidates):
        ways.append("keep fewer levels")
    if names := _parameters_to_change(pool):
        ways.append(f"allow other values of {either(names)}")
    ways.append("change fewest")
    if is_short:
        ways.append("ask for fewer chapters or levels")
    advice = ", or ".join(ways)
    return [*sentences, f"{advice[0].upper()}{advice[1:]}."]


def _failure(pool: Pool, never_found: list[int]) -> NotFound | Stopped | None:
    """The failure that best explains the gap. That of a length which has puzzles explains none."""
    if not pool.found:
        return next(iter(pool.failures.values()), None)
    return next((pool.failures[length] for length in never_found if length in pool.failures), None)


def _cause(failure: NotFound | Stopped) -> str:
    if isinstance(failure, NotFound) and failure.explanation:
        return failure.explanation.cause.strip()  # its advice is in the generator's own keywords
    return str(failure)


def _parameters_to_change(pool: Pool) -> list[str]:
    """Those that shape a puzzle and were held fixed by the caller, or else all that were chosen."""
    plan = pool.plan
    rules = plan.game.parameters.rules
    for choices in plan.given, plan.choices:
        names = [name for name in choices if name not in rules and name not in pool.source.ignored]
        if names:
            return names
    return []


def _moves(lengths: list[int]) -> str:
    noun = "move" if lengths == [1] else "moves"
    if len(lengths) > 2 and lengths[-1] - lengths[0] == len(lengths) - 1:
        return f"{lengths[0]} to {lengths[-1]} {noun}"
    return f"{either(list(map(str, lengths)))} {noun}"
