"""Plays whole games of the real NetHack, and checks what quaff promises of them.

Run it with the interpreter that has NLE. It exits with 1 if a check fails.
"""

import argparse
import ctypes
import gzip
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from nle import nethack

BOTS = ("survivor", "random")
ENDINGS = {"died", "won", "quit", "escaped", "truncated"}
# A zone whose date differs from that of the games for 14 hours of each day.
OTHER_ZONE = "<+14>-14"


def quaff(binary: str, *words: str | Path, zone: str = "UTC0") -> subprocess.CompletedProcess[str]:
    variables = {**os.environ, "QUAFF_PYTHON": sys.executable, "TZ": zone}
    return subprocess.run(
        [binary, *words], env=variables, capture_output=True, text=True, check=False
    )


def tally(recording: Path, counts: Counter[str], roles: set[str]) -> None:
    with gzip.open(recording, "rt", encoding="utf-8") as lines:
        for line in lines:
            entry = json.loads(line)
            if "observation" in entry:
                roles.add(entry["observation"]["hero"]["role"])
            for event in entry.get("delta", {}).get("events", []):
                counts["messages"] += bool(event["text"])
                counts[event["type"]] += 1


def end_in_plain_nle(sent: dict[str, Any]) -> dict[str, Any]:
    """How the game stands after these keys, with nothing of quaff's in the process."""
    game = nethack.Nethack(
        observation_keys=("blstats",),
        playername=f"Agent-{sent['character']}",
        ttyrec=None,
        fix_moon_phase=True,
    )
    game.set_initial_seeds(int(sent["seed"]), int(sent["seed"]), False)
    (status,) = game.reset()
    library = ctypes.CDLL(game.dlpath)
    ctypes.c_long.in_dll(library, "ubirthday").value = sent["birthday"]
    # While this handle is open, the next game would get the same copy of the library.
    ctypes.CDLL(None).dlclose(ctypes.c_void_p(library._handle))
    for key in sent["keys"]:
        (status,), is_done = game.step(key)
        if is_done:
            break
    log = (Path(game._vardir) / "xlogfile").read_text(encoding="utf-8", errors="replace")
    game.close()
    if not log:
        return {"turns": int(status[nethack.NLE_BL_TIME])}
    fields = dict(field.split("=", 1) for field in log.strip().split("\t"))
    end: dict[str, Any] = {"turns": int(fields["turns"]), "score": int(fields["points"])}
    if fields["death"] not in ("quit", "escaped"):
        end["cause"] = fields["death"] + (f", while {fields['while']}" if "while" in fields else "")
    return end


def check(bot: str, options: argparse.Namespace, out: Path) -> list[str]:
    """Prints what was found for one bot, and returns the faults."""
    limit = ["--max-steps", str(options.max_steps)] if options.max_steps else []
    played = quaff(
        options.quaff,
        *f"eval --engine nethack --role random --record all --bot {bot}".split(),
        *["--seeds", f"0..{options.games}", "--out", str(out), *limit],
    )
    if played.returncode != 0:
        return [f"{bot}: {played.stderr}"]
    rows = [json.loads(line) for line in (out / "games.jsonl").read_text("utf-8").splitlines()]
    faults = [f"{bot}: {row}" for row in rows if row["outcome"] not in ENDINGS]
    if len(rows) != options.games:
        faults.append(f"{bot}: only {len(rows)} games were played")

    files = [out / row["recording"] for row in rows]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        verdicts = pool.map(
            lambda first: quaff(
                options.quaff, "verify", *files[first : first + 10], zone=OTHER_ZONE
            ),
            range(0, len(files), 10),
        )
        faults += [f"{bot}: {it.stdout}{it.stderr}" for it in verdicts if it.returncode != 0]

    replayed = rows[: options.in_plain_nle]
    for row in replayed:
        sent = quaff(options.quaff, "keys", "--json", out / row["recording"])
        end = end_in_plain_nle(json.loads(sent.stdout))
        if any(row[field] != value for field, value in end.items()):
            faults.append(f"{bot}: plain NLE ends with {end}, but quaff with {row}")

    counts: Counter[str] = Counter()
    roles: set[str] = set()
    for file in files:
        tally(file, counts, roles)
    steps = sum(row["steps"] for row in rows)
    print(
        f"{bot}: {len(rows)} games of {len(roles)} roles, {steps} steps, "
        f"{dict(Counter(row['outcome'] for row in rows))}; {len(replayed)} played again in plain "
        f"NLE; {1 - counts['message'] / counts['messages']:.1%} of {counts['messages']} messages "
        f"typed; {counts['prompt_declined']} prompts declined; {len(faults)} faults",
        flush=True,
    )
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quaff", default="target/release/quaff", help="the command to check")
    parser.add_argument("--games", type=int, default=1000, help="for each bot")
    parser.add_argument("--in-plain-nle", type=int, default=50, help="games of each bot")
    parser.add_argument("--max-steps", type=int, help="cut each game short")
    parser.add_argument("--bot", choices=BOTS, action="append", help="only this bot")
    parser.add_argument("--out", type=Path, help="keep the runs in this folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        out = options.out or Path(folder)
        faults = [fault for bot in options.bot or BOTS for fault in check(bot, options, out / bot)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
