"""Turns the games that quaff-fidelity played into the tables and plots of docs/faithful.md."""

import argparse
import json
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import combinations
from pathlib import Path
from random import Random
from typing import Any

Game = dict[str, Any]
Pair = tuple[list[Game], list[Game]]
SIDES = ("faithful", "nethack")
# A level is compared only if both sides have made it this often.
FEWEST_LEVELS = 50
FIGURES: dict[str, Callable[[list[Game]], float]] = {
    "Mean deepest level": lambda games: statistics.fmean(game["deepest"] for game in games),
    "Mean experience level": lambda games: statistics.fmean(game["level"] for game in games),
    "Median turns": lambda games: statistics.median(game["turns"] for game in games),
}


def load(folder: Path, part: str, key: Callable[[Game], str]) -> dict[str, Pair]:
    """The games of both sides, for each key that both have."""
    groups: dict[str, Pair] = defaultdict(lambda: ([], []))
    for index, side in enumerate(SIDES):
        for line in (folder / f"{side}-{part}.jsonl").read_text().splitlines():
            game = json.loads(line)
            groups[key(game)][index].append(game)
    return {name: pair for name, pair in sorted(groups.items()) if all(pair)}


def table(head: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    lines = [list(head), ["---" for _ in head], *rows]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines) + "\n"


def flagged(text: str, is_met: bool) -> str:
    return text if is_met else f"**{text}**"


def against(ours: float, real: float, digits: int) -> str:
    gap = ours / real - 1
    return flagged(f"{ours:,.{digits}f} / {real:,.{digits}f} ({gap:+.0%})", abs(gap) <= 0.1)


def killer(game: Game) -> str:
    """NetHack does not say who threw a missile or zapped a wand, so those go by their harm."""
    outcome = game["outcome"] or {"type": "stuck"}
    harm = outcome.get("harm")
    if harm in ("missile", "magic", "bottle"):
        return str(harm)
    return str(outcome.get("killer") or harm or outcome["type"])


def overlap(one: list[str], other: list[str]) -> float:
    ours, theirs = Counter(one), Counter(other)
    return sum(min(ours[name] / len(one), theirs[name] / len(other)) for name in ours)


def overlap_by_chance(real: list[str]) -> float:
    """What two samples of this size would share, if both were drawn from this one."""
    dice = Random(0)
    draws = ([dice.choices(real, k=len(real)) for _ in range(2)] for _ in range(200))
    return statistics.fmean(overlap(*pair) for pair in draws)


def whole_games(settings: dict[str, Pair]) -> str:
    rows = []
    for name, (ours, real) in settings.items():
        figures = [
            against(figure(ours), figure(real), 0 if "turns" in title else 2)
            for title, figure in FIGURES.items()
        ]
        killers = [[killer(game) for game in games] for games in (ours, real)]
        shared, expected = overlap(*killers), overlap_by_chance(killers[1])
        verdict = flagged(f"{shared:.0%} / {expected:.0%}", expected - shared <= 0.1)
        rows.append([name, min(len(ours), len(real)), *figures, verdict])
    return table(["Bot", "Games", *FIGURES, "Killers shared / by chance"], rows)


def levels(settings: dict[str, Pair]) -> str:
    # A seed makes the same levels for every bot, so each counts once.
    seen: dict[tuple[str, int], tuple[dict[object, Game], ...]] = defaultdict(lambda: ({}, {}))
    for pair in settings.values():
        for index, games in enumerate(pair):
            for game in games:
                for level in game["levels"]:
                    made = seen[level["branch"], level["depth"]][index]
                    made.setdefault((game["seed"], game["role"]), level)
    things, rows = ("monsters", "objects", "traps"), []
    for (branch, depth), sides in sorted(seen.items()):
        if min(map(len, sides)) >= FEWEST_LEVELS:
            means = [
                [statistics.fmean(level[thing] for level in side.values()) for side in sides]
                for thing in things
            ]
            cells = [against(ours, real, 1) for ours, real in means]
            rows.append([f"{branch} {depth}", min(map(len, sides)), *cells])
    return table(["Level", "Samples", *map(str.capitalize, things)], rows)


def win_rate(games: list[Game]) -> float:
    return statistics.fmean((game["outcome"] or {}).get("type") == "won" for game in games)


def scenarios(settings: dict[str, Pair]) -> str:
    rows = []
    for name, pair in settings.items():
        ours, real = map(win_rate, pair)
        verdict = flagged(f"{ours:.0%} / {real:.0%}", abs(ours - real) <= 0.05)
        rows.append([name, min(map(len, pair)), verdict])
    return table(["Scenario and bot", "Games", "Win rate"], rows)


def mean_scores(variants: dict[str, Pair]) -> dict[str, list[float]]:
    means = {
        name: [statistics.fmean(game["score"] for game in games) for games in pair]
        for name, pair in variants.items()
    }
    return dict(sorted(means.items(), key=lambda entry: entry[1][1]))


def order(variants: dict[str, Pair]) -> str:
    scores = mean_scores(variants)
    pairs = list(combinations(scores.values(), 2))
    tau = sum(1 if (a[0] < b[0]) == (a[1] < b[1]) else -1 for a, b in pairs) / len(pairs)
    rows = [
        [name, min(map(len, variants[name])), f"{ours:,.0f} / {real:,.0f}"]
        for name, (ours, real) in scores.items()
    ]
    verdict = flagged(f"{tau:.2f}", tau >= 0.8)
    return table(["Variant", "Games", "Mean score"], rows) + f"\nKendall's tau is {verdict}.\n"


def plot(settings: dict[str, Pair], variants: dict[str, Pair], file: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(12, 4.6), layout="constrained")
    depths, killers, strengths = figure.subplots(1, 3)
    pooled = [[game for pair in settings.values() for game in pair[side]] for side in range(2)]
    commonest = [name for name, _ in Counter(map(killer, pooled[1])).most_common(16)][::-1]
    for index, (games, label) in enumerate(zip(pooled, ("faithful", "NetHack"), strict=True)):
        shares = [100 * statistics.fmean(g["deepest"] >= d for g in games) for d in range(1, 13)]
        depths.plot(range(1, 13), shares, marker="o", label=label)
        counts = Counter(map(killer, games))
        places = [place + 0.2 - 0.4 * index for place in range(len(commonest))]
        killers.barh(places, [100 * counts[name] / len(games) for name in commonest], height=0.4)
    depths.set(title="Games that reach a depth", xlabel="Depth", ylabel="% of games")
    depths.legend()
    killers.set_yticks(range(len(commonest)), [name.replace("_", " ") for name in commonest])
    killers.set(title="The commonest endings in NetHack", xlabel="% of games")
    scores = mean_scores(variants)
    for index in range(2):
        places = [place + 0.2 - 0.4 * index for place in range(len(scores))]
        strengths.barh(places, [pair[index] for pair in scores.values()], height=0.4)
    strengths.set_yticks(range(len(scores)), list(scores))
    strengths.set(title="Ten variants of a bot", xlabel="Mean score")
    figure.savefig(file, dpi=90, metadata={"Software": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path, help="the folder with the games")
    parser.add_argument("--tables", type=Path, required=True, help="the Markdown file to write")
    parser.add_argument("--plots", type=Path, required=True, help="the image to write")
    arguments = parser.parse_args()
    settings = load(arguments.games, "dungeon", lambda it: f"`{it['bot']}`, {it['setting']}")
    staged = load(arguments.games, "scenarios", lambda it: f"`{it['scenario']}`, `{it['bot']}`")
    variants = load(arguments.games, "variants", lambda it: str(it["bot"]))
    sections = {
        "Whole games": whole_games(settings),
        "What a level holds": levels(settings),
        "Scenarios": scenarios(staged),
        "The order of ten bots": order(variants),
    }
    text = (
        "# How near `faithful` is to NetHack\n\n"
        "`scripts/fidelity` writes this page. [faithful.md](faithful.md#how-near-it-is) gives the "
        "method.\nA cell has `faithful`'s figure first, and then NetHack's. A bold one is outside "
        "the tolerance.\n\n"
        f"![Depths, endings and scores on both engines](images/{arguments.plots.name})\n"
    )
    text += "".join(f"\n## {title}\n\n{body}" for title, body in sections.items())
    arguments.tables.write_text(text)
    plot(settings, variants, arguments.plots)
    print(text)


if __name__ == "__main__":
    main()
