"""Makes new puzzles, each from parameters that are drawn among the plan's choices."""

from collections import Counter
from random import Random

from puzzlewidgets.core import Limits, NotFound, Position, Settings
from puzzlewidgets.core.game import without_limit
from puzzlewidgets.studies.campaigns.plan import Plan
from puzzlewidgets.table import rows

LOWEST_CREDIT = -2


class Source:
    """It learns which parameters cannot give a length, and stops trying them."""

    def __init__(self, plan: Plan, stream: int) -> None:
        self.tries = 0
        self.ignored: set[str] = set()  # given parameters that the game did not follow
        self._plan = plan
        self._stream = stream
        self._credit: Counter[str] = Counter()  # of each request: its puzzles less its failures
        self._request = ""  # the last length and parameters
        self._refusal: ValueError | None = None
        self._any_accepted = False

    def puzzle(self, length: int | None, limits: Limits) -> tuple[Position, Settings] | None:
        """One try, with the cells that say how it was made. A game may raise NotFound or Stopped.

        None if the parameters that were drawn do not go together, or have failed too often.
        """
        game = self._plan.game
        self.tries += 1
        seed = rows.nth_seed(self._stream, self.tries)
        parameters = rows.parameters_for(game, self._draw(seed))
        if length is not None:
            parameters |= self._plan.limit_for(length)
        self._request = repr((length, parameters))
        if self._credit[self._request] <= LOWEST_CREDIT:
            return None
        try:
            position, made_with = game.candidate(parameters, seed=seed, fewest=length, **limits)
        except NotFound:
            self._any_accepted = True
            raise
        except ValueError as error:
            self._credit[self._request] = LOWEST_CREDIT
            self._refusal = self._refusal or error
            return None
        self._any_accepted = True
        for name, values in self._plan.given.items():
            if name in game.parameters and rows.plain(made_with.get(name)) not in values:
                self.ignored.add(name)
        return position, without_limit(made_with) | {"seed": seed}

    def rate_last(self, *, worked: bool) -> None:
        self._credit[self._request] += 1 if worked else -1

    def check_parameters(self) -> None:
        """Raise the game's own error, if it has refused all the parameters that were drawn."""
        if self._refusal and not self._any_accepted:
            raise self._refusal

    def _draw(self, seed: int) -> Settings:
        rng = Random(f"parameters {seed}")  # not the game's own numbers for that seed
        drawn = {}
        for name, values in sorted(self._plan.choices.items()):
            drawn[name] = values[int(rng.random() * len(values))]
        return drawn
