"""Prints the table of the built-in bots on every built-in scenario, as Markdown."""

import argparse
import json
import subprocess
from typing import Any


def ask(quaff: str, *arguments: str) -> Any:
    done = subprocess.run([quaff, *arguments, "--json"], stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def win_rate(summary: dict[str, Any]) -> str:
    low, high = summary["win_rate_interval"]
    return f"{100 * summary['win_rate']:.0f} ({100 * low:.0f}–{100 * high:.0f})"


def depth(summary: dict[str, Any]) -> str:
    low, high = summary["estimates"]["depth"]["interval"]
    return f"{summary['mean_depth']:.1f} ({low:.1f}–{high:.1f})"


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quaff", default="quaff", help="the command to run")
    parser.add_argument("--seeds", default="10000..10100")
    options = parser.parse_args()
    names = ask(options.quaff, "list")
    # The adventurer is made for whole games of NetHack, and has a table of its own.
    bots = [bot["name"] for bot in names["bots"] if bot["name"] != "adventurer"]
    print_row("Scenario", *(f"`{bot}`" for bot in bots))
    print("|---" * (len(bots) + 1) + "|")
    played = []
    for scenario in (entry["name"] for entry in names["scenarios"]):
        setup = ["--scenario", scenario, "--seeds", options.seeds]
        row = [ask(options.quaff, "eval", "--bot", bot, *setup) for bot in bots]
        print_row(f"`{scenario}`", *map(win_rate, row))
        if scenario == "dungeon":
            print_row("`dungeon`, mean depth", *map(depth, row))
        played += row
    games = sum(summary["games"] for summary in played)
    truncated = sum(summary["outcomes"].get("truncated", 0) for summary in played)
    refused = sum(summary["refused"] for summary in played)
    print(f"\nOf these {games:,} games, {truncated} were truncated. Refused actions: {refused}.")


if __name__ == "__main__":
    main()
