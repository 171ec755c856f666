"""What a bot is, and the loops that play one."""

import itertools
import os
from collections.abc import Callable
from typing import NamedTuple, Unpack, cast

from .client import connect
from .errors import IllegalAction, NoMoreGames
from .protocol import Action, Counters, Outcome, Scenario, StartOptions, apply_delta
from .session import Session

# After this many refusals in a row, a bot is taken to be stuck. `quaff eval` agrees.
PATIENCE = 100


class Decision(NamedTuple):
    """An action, with the reason and the figures that go into the recording."""

    action: Action | str
    note: str | None = None
    counters: Counters | None = None


Policy = Callable[[Session], Action | str | Decision | None]
#: A function that returns the next action, or None if it has acted itself. A class of such
#: callables gets a new instance for each game, which may have the methods `refused(error)` and
#: `recall(observation, task, action)`.
Bot = Policy | type[Policy]


def play(bot: Bot, game: Session) -> Outcome:
    """Plays a game to its end. After an illegal action the bot is asked again, up to 100 times."""
    policy = cast(Policy, bot() if isinstance(bot, type) else bot)
    if game.history and game.step == 0 and hasattr(policy, "recall"):
        observation = game.history["observation"]
        for past in game.history["steps"]:
            policy.recall(observation, game.task, past["action"])
            observation = apply_delta(observation, past["delta"])
    refusals = 0
    while (outcome := game.outcome) is None:
        step = game.step
        choice = policy(game)
        if choice is None:
            if game.step == step:
                raise TypeError("the bot neither returned an action nor took one")
            continue
        try:
            game.act(*(choice if isinstance(choice, Decision) else Decision(choice)))
            refusals = 0
        except IllegalAction as refusal:
            refusals += 1
            if refusals == PATIENCE:
                raise
            if hasattr(policy, "refused"):
                policy.refused(refusal)
    return outcome


def run(
    bot: Bot,
    scenario: Scenario | None = None,
    *,
    url: str | None = None,
    games: int | None = None,
    **options: Unpack[StartOptions],
) -> None:
    """The whole of a bot's program: it connects, plays, and prints each outcome.

    With `QUAFF_URL` set, as under `quaff eval --bot exec:…`, it plays until there are no more
    games. Otherwise it plays one, or as many as `games` says.
    """
    if games is None and (url or not os.environ.get("QUAFF_URL")):
        games = 1
    with connect(url) as client:
        for _ in itertools.count() if games is None else range(games):
            try:
                game = client.start(scenario, **options)
            except NoMoreGames:
                return
            # If the bot raises, the game stays open, so that a runner blames the crash.
            outcome = play(bot, game)
            game.close()
            print(f"{outcome['type']} after {game.step} steps: {outcome['cause']}")
