"""Turns the figures of a run into the tables of docs/performance.md."""

import math
import statistics
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from measure import Figures

Round = dict[str, Figures]
Value = Callable[[Round], float]
Row = tuple[str, ...]


@dataclass
class Measure:
    """A row that gives the ratio of `ours` to `theirs`. `against` says what `theirs` is."""

    name: str
    ours: Value
    against: str
    theirs: Value
    unit: str
    steps: Value | None = None


def figure(part: str, name: str, times: float = 1) -> Value:
    return lambda figures: float(figures[part][name]) * times


def inverse(part: str, name: str, times: float) -> Value:
    return lambda figures: times / float(figures[part][name])


def nle_turns(figures: Round) -> float:
    return float(figures["nle"]["raw_steps_per_s"] * figures["nle"]["raw_turns_per_step"])


def nle_gymnasium_turns(figures: Round) -> float:
    """In a second of CPU time."""
    nle = figures["nethack_nle"]
    return float(1e6 / nle["gym_step_cpu_us"] * nle["gym_turns_per_step"])


def turns(name: str, part: str, against: str, theirs: Value, prefix: str = "") -> Measure:
    ours, steps = (figure(part, f"{prefix}{what}_per_second") for what in ("turns", "steps"))
    return Measure(name, ours, against, theirs, "turns/s", steps)


def batches(name: str, part: str) -> list[Measure]:
    whole, without = "turns_per_second_with_start_and_close", "Without `--data`"
    return [
        turns(name, part, "NLE", nle_turns),
        turns(f"{name}, with `--data`", f"{part}_data", without, figure(part, "turns_per_second")),
        Measure(
            f"{name}, with `--data`, from start to close",
            figure(f"{part}_data", whole),
            without,
            figure(part, whole),
            "turns/s",
        ),
    ]


def gymnasium(name: str, kind: str) -> Measure:
    ours, theirs = figure("gym", f"{kind}_steps_per_second"), figure("nle", "gym_steps_per_s")
    return Measure(name, ours, "NLE's Gymnasium", theirs, "steps/s")


OWN_ENGINE = [
    turns("Random walk", "engine", "NLE", nle_turns),
    turns("`survivor` replayed", "engine", "NLE", nle_turns, "replayed_"),
    Measure(
        "New game",
        figure("engine", "resets_per_second"),
        "NLE",
        figure("nle", "raw_resets_per_s"),
        "games/s",
    ),
    Measure(
        "Fork",
        inverse("engine", "forks_per_second", 1e6),
        "A step of the walk",
        inverse("engine", "steps_per_second", 1e6),
        "µs",
    ),
    turns("`eval`", "eval", "NLE", nle_turns),
    turns("`eval` on two cores", "eval_two", "One core", figure("eval", "turns_per_second")),
    Measure(
        "A lone `act`",
        figure("lone", "quaff_seconds", 1e6),
        "An echo server",
        figure("lone", "echo_seconds", 1e6),
        "µs",
    ),
    *batches("Batches for one game", "batches"),
    *batches("Batches across games", "across"),
    turns("Batches across games, from a Python client", "socket", "NLE", nle_turns),
    gymnasium("Python, 256 games, with masks", "masked"),
    gymnasium("Python, 256 games", "vector"),
    gymnasium("Python, one game", "single"),
    Measure(
        "Memory of a game",
        figure("memory", "session_bytes", 1e-3),
        "NLE",
        figure("nle", "bytes_per_env", 1e-3),
        "kB",
    ),
]

FAITHFUL = [
    turns("`survivor` replayed", "faithful", "NLE", nle_turns, "replayed_"),
    turns("`eval` of `adventurer`", "faithful_eval", "NLE", nle_turns),
    turns(
        "That on two cores",
        "faithful_eval_two",
        "One core",
        figure("faithful_eval", "turns_per_second"),
    ),
    gymnasium("Python, 256 games, with masks", "faithful"),
    Measure(
        "Resampled fork",
        inverse("faithful", "resamples_per_second", 1e6),
        "A replayed step",
        inverse("faithful", "replayed_steps_per_second", 1e6),
        "µs",
    ),
    Measure(
        "Memory of a game",
        figure("faithful_memory", "session_bytes", 1e-3),
        "NLE",
        figure("nle", "bytes_per_env", 1e-3),
        "kB",
    ),
]

NETHACK_ENGINE = [
    turns("`eval` of `adventurer`", "nethack_adventurer", "NLE's Gymnasium", nle_gymnasium_turns),
    turns("`eval`", "nethack_eval", "NLE's Gymnasium", nle_gymnasium_turns),
    turns("`eval` with `--out`", "nethack_eval_out", "NLE's Gymnasium", nle_gymnasium_turns),
    Measure(
        "`eval` on two cores, by the wall clock",
        figure("nethack_eval_two", "turns_per_wall_second"),
        "One core",
        figure("nethack_eval", "turns_per_wall_second"),
        "turns/s",
    ),
    Measure(
        "Fork",
        figure("nethack_forks", "median_seconds", 1e3),
        "A new game in NLE",
        inverse("nethack_nle", "raw_resets_per_s", 1e3),
        "ms",
    ),
    Measure(
        "Memory of a game",
        figure("nethack_memory", "game_bytes", 1e-6),
        "NLE",
        figure("nethack_nle", "bytes_per_env", 1e-6),
        "MB",
    ),
]


def rounded(value: float) -> str:
    """To three significant digits."""
    places = 2 - math.floor(math.log10(value)) if value > 0 else 0
    return f"{round(value, places):,.{max(places, 0)}f}"


def table(header: Row, rows: Iterable[Row]) -> str:
    first, *rest = (f"| {' | '.join(cells)} |" for cells in (header, *rows))
    return "\n".join([first, "|---" * len(header) + "|", *rest])


def ratio_row(measure: Measure, rounds: list[Round]) -> Row:
    """A ratio is taken within each round, so that both its sides met the same machine."""

    def median(value: Value) -> str:
        return rounded(statistics.median(map(value, rounds)))

    ratios = [measure.ours(figures) / measure.theirs(figures) for figures in rounds]
    steps = f" ({median(measure.steps)} steps/s)" if measure.steps else ""
    return (
        measure.name,
        f"{median(measure.ours)} {measure.unit}{steps}",
        f"{measure.against}: {median(measure.theirs)}",
        f"{rounded(statistics.median(ratios))} ({rounded(min(ratios))} to {rounded(max(ratios))})",
    )


def ratios(measures: list[Measure], rounds: list[Round]) -> str:
    header = ("Measurement", "quaff", "Compared with", "Ratio (least to most)")
    return table(header, (ratio_row(measure, rounds) for measure in measures))


def growth_rows(runs: Round) -> list[Row]:
    crowd, aging, churn = runs["crowd"], runs["aging"], runs["churn"]
    short, long = runs["short_file"], runs["long_file"]
    first, *_, last = (f"{rounded(size / 1e6)} MB" for size in churn["bytes_by_tenth"])

    def growth(name: str) -> str:
        return f"{long[name] / short[name]:.2f} times"

    return [
        (
            f"A crowd of {crowd['connections']:,} connections",
            f"{rounded(crowd['steps_per_second'])} steps/s in "
            f"{rounded(crowd['peak_bytes'] / 1e6)} MB, with {crowd['errors']} errors",
        ),
        (
            "A round trip in that crowd",
            f"{rounded(crowd['p50_seconds'] * 1e6)} µs at the median, "
            f"{rounded(crowd['p99_seconds'] * 1e6)} µs at the 99th percentile",
        ),
        (
            f"A late step of a {short['steps']:,}-step game",
            f"{aging['late_seconds'] / aging['early_seconds']:.2f} times the cost of an early one",
        ),
        (
            f"`verify` of a file {growth('bytes')} as long",
            f"{growth('verify_seconds')} the time and {growth('verify_bytes')} the memory",
        ),
        ("`view --export` of that file", f"{growth('view_seconds')} the time"),
        (
            f"Memory while {churn['sessions']:,} sessions come and go",
            f"{first} after the first tenth, {last} at the end",
        ),
    ]


def disturbance_rows(runs: Round) -> list[Row]:
    worst, watched = runs["stalls"]["worst_step_seconds"], runs["spectators"]
    loads = {
        "nothing": "with no other load",
        "long_steps": "beside long steps",
        "forks_with_notes": "beside large forks",
        "spectators_joining": "while spectators join",
    }
    habits = {"not_reading": "never read", "reading": "read"}
    alone = watched["alone"]["steps_per_second"]
    waits = [
        (f"A bystander's slowest step, {words}", f"{rounded(worst[load] * 1e3)} ms")
        for load, words in loads.items()
    ]
    speeds = [
        (
            f"A player with {watched['spectators']} spectators that {words}",
            f"{watched[habit]['steps_per_second'] / alone:.2f} of its speed alone",
        )
        for habit, words in habits.items()
    ]
    return [*waits, *speeds]


def autopsy_row(autopsies: Figures) -> Row:
    times = ", ".join(f"{rounded(seconds)} s" for seconds in autopsies["seconds"])
    return ("An autopsy on two cores, for each of the first deaths", times or "No hero died")


def sections(rounds: list[Round], long_runs: Round) -> list[str]:
    """The headings and tables of whatever was measured."""
    parts, header = [], ("Long run", "Result")
    if "engine" in rounds[0]:
        parts += ["### The small game", ratios(OWN_ENGINE, rounds)]
    if "crowd" in long_runs:
        parts.append(table(header, growth_rows(long_runs) + disturbance_rows(long_runs)))
    if "faithful" in rounds[0]:
        parts += ["### The ruleset `faithful`", ratios(FAITHFUL, rounds)]
    if "nethack_eval" in rounds[0]:
        parts += ["### The nethack engine", ratios(NETHACK_ENGINE, rounds)]
    if "autopsies" in long_runs:
        parts.append(table(header, [autopsy_row(long_runs["autopsies"])]))
    return parts
