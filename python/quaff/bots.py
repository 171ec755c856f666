"""What a bot is, and the loops that play one."""

import secrets
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, Self, Unpack, cast

from . import _debugger
from .client import connect
from .errors import IllegalAction, NoMoreGames, QuaffError
from .protocol import (
    Action,
    Counters,
    Marks,
    Outcome,
    Scenario,
    StartOptions,
    apply_delta,
    whole_seed,
)
from .session import Session

# After this many refusals in a row, a bot is taken to be stuck. `quaff eval` agrees.
PATIENCE = 100


class _Choice(NamedTuple):
    action: Action | str
    note: str | None = None
    counters: Counters | None = None


class Decision(_Choice):
    """An action, with the reason, the figures and the marked squares that go into the recording.

    It unpacks as `action, note, counters`. `marks` is only an attribute.
    """

    marks: Marks | None = None

    def __new__(
        cls,
        action: Action | str,
        note: str | None = None,
        counters: Counters | None = None,
        marks: Marks | None = None,
    ) -> Self:
        decision = super().__new__(cls, action, note, counters)
        # A generator could be read only once, and a decision may be played again.
        decision.marks = list(marks) if isinstance(marks, Iterator) else marks
        return decision

    def _replace(self, /, **changes: Any) -> Self:
        return type(self)(**{**self._asdict(), "marks": self.marks, **changes})

    __replace__ = _replace

    def __repr__(self) -> str:
        plain = super().__repr__()
        return plain if self.marks is None else f"{plain[:-1]}, marks={self.marks!r})"


Policy = Callable[[Session], Action | str | Decision | None]
#: A function that returns the next action, or None if it has acted itself. A class of such
#: callables gets a new instance for each game, which may have the methods `refused(error)` and
#: `recall(observation, task, action)`.
Bot = Policy | type[Policy]


def _prepare(bot: Bot, game: Session) -> Policy:
    policy = cast(Policy, bot() if isinstance(bot, type) else bot)
    if game.history and game.step == 0 and hasattr(policy, "recall"):
        observation = game.history["observation"]
        for past in game.history["steps"]:
            policy.recall(observation, game.task, past["action"])
            observation = apply_delta(observation, past["delta"])
    return policy


def play(bot: Bot, game: Session) -> Outcome:
    """Plays a game to its end. After a refusal the bot is asked again, up to 100 times."""
    with _debugger.put_off():
        policy = _prepare(bot, game)
    refusals = 0
    while (outcome := game.outcome) is None:
        step = game.step
        choice = policy(game)
        if choice is None:
            if game.step == step:
                raise TypeError("the bot neither returned an action nor took one")
            continue
        decision = choice if isinstance(choice, Decision) else Decision(choice)
        try:
            # A program's own kind of session may take no marks.
            if decision.marks is None:
                game.act(*decision)
            else:
                game.act(*decision, marks=decision.marks)
        except QuaffError as refusal:
            is_unreadable = isinstance(decision.action, str) and refusal.code == "bad_request"
            refusals += 1
            if refusals >= PATIENCE or not (is_unreadable or isinstance(refusal, IllegalAction)):
                raise
            if hasattr(policy, "refused"):
                policy.refused(refusal)
            continue
        # A bot that only looks, or explores where nothing is left, is stuck too.
        is_idle = isinstance(decision.action, str) and game.step == step
        refusals = refusals + 1 if is_idle else 0
        if refusals >= PATIENCE:
            message = f"{PATIENCE} commands in a row took no step, last {decision.action!r}"
            raise QuaffError("bad_request", message)
    return outcome


def run(
    bot: Bot,
    scenario: Scenario | None = None,
    *,
    url: str | None = None,
    games: int = 1,
    **options: Unpack[StartOptions],
) -> None:
    """The whole of a bot's program: it connects, plays so many games, and prints each outcome.

    Under a runner, such as `quaff eval --bot exec:…`, it plays until there are no more.
    """
    given = options.get("seed")
    # A runner hands out its own games, so a game with another seed than the one asked for does not
    # count toward `games`. Where the seed cannot be compared, every game counts. The program then
    # ends early, and a runner starts it again.
    can_tell = not options.get("sealed") and options.get("snapshot") is None
    with connect(url) as client:
        while games > 0:
            if can_tell:
                options["seed"] = secrets.randbits(64) if given is None else whole_seed(given)
            try:
                game = client.start(scenario, **options)
            except NoMoreGames:
                return
            if not can_tell or game.seed == options["seed"]:
                games -= 1
            # If the bot raises, the game stays open, so that a runner reports a crash.
            outcome = play(bot, game)
            game.close()
            print(f"{outcome['type']} after {game.step} steps: {outcome['cause']}")
