"""Lets a language model play, through any OpenAI-compatible endpoint.

    export OPENAI_BASE_URL=http://localhost:8000/v1 OPENAI_MODEL=NAME OPENAI_API_KEY=KEY
    quaff eval --bot 'exec:python examples/llm_agent.py' --scenario emergency-healing \\
        --seeds 0..10 --timeout 300 --out run

The model's reasoning becomes the notes of the recordings, and its tokens the counters of the rows.
"""

import argparse
import json
import os
import re
import sys
import time
import urllib.error
import urllib.request
from collections import Counter, deque
from typing import Any

import quaff

ANSWER_FORMAT = """
## Your answer

Think in a sentence or two. Then end with one line of this form:
Command: explore
"""
#: How many earlier answers the model is reminded of.
MEMORY = 8
#: After so many answers in a row that take no step, the hero searches, so that the game goes on.
PATIENCE = 5
LONGEST_NOTE = 1000
#: The seconds to wait before each further try of a request that failed for a passing reason.
PAUSES = (1, 4, 15)


def ask(options: argparse.Namespace, messages: list[dict[str, str]]) -> dict[str, Any]:
    """One chat completion. If the endpoint keeps failing, the program ends and says why."""
    request = urllib.request.Request(
        options.base_url.rstrip("/") + "/chat/completions",
        json.dumps({"model": options.model, "messages": messages}).encode(),
        {"Content-Type": "application/json"},
    )
    if key := os.environ.get("OPENAI_API_KEY"):
        # A redirect must not take the key to another host.
        request.add_unredirected_header("Authorization", f"Bearer {key}")
    for pause in (*PAUSES, None):
        try:
            with urllib.request.urlopen(request, timeout=options.timeout) as response:
                return dict(json.load(response))
        except urllib.error.HTTPError as error:
            cause = f"{error}: {error.read(500).decode(errors='replace')}"
            may_pass = error.code in (408, 429) or error.code >= 500
        except (OSError, TypeError, ValueError) as error:
            cause, may_pass = str(error), isinstance(error, TimeoutError | ConnectionError)
        if pause is None or not may_pass:
            break
        time.sleep(pause)
    sys.exit(f"the endpoint {options.base_url} failed: {cause}")


def split_answer(answer: str) -> tuple[str, str]:
    """The reasoning and the command. If no line is marked as the command, the last line is."""
    answer = re.sub(r"</?think>|```\w*", "\n", answer).strip()
    marks = list(re.finditer(r"\b(?:command|action)\**:\**\s*(.+)", answer, re.IGNORECASE))
    if marks:
        return answer[: marks[-1].start()].strip("* \n"), marks[-1][1].strip("`* ")
    reasoning, _, command = answer.rpartition("\n")
    return reasoning.strip(), command.strip()


class Agent:
    """Plays one game."""

    options: argparse.Namespace

    def __init__(self) -> None:
        self.counters = Counter(prompt_tokens=0, completion_tokens=0, calls=0, refused_commands=0)
        self.earlier: deque[dict[str, str]] = deque(maxlen=2 * MEMORY)

    def __call__(self, game: quaff.Session) -> None:
        step, seen = game.step, game.text
        for _ in range(PATIENCE):
            reasoning, command = self.decide(seen)
            try:
                game.act(command, note=reasoning[:LONGEST_NOTE] or None, counters=self.counters)
                seen = game.text
            except quaff.QuaffError as refusal:
                if refusal.code not in (
                    "bad_request",
                    "illegal_action",
                    "unsupported",
                    "limit_exceeded",
                ):
                    raise
                self.counters["refused_commands"] += 1
                seen = f"Refused: {refusal.message}\n{game.text}"
            if game.step > step:
                return
        game.act(
            "search", note="the model gave no command that took a step", counters=self.counters
        )

    def decide(self, seen: str) -> tuple[str, str]:
        system = {"role": "system", "content": quaff.SYSTEM_PROMPT + ANSWER_FORMAT}
        reply = ask(self.options, [system, *self.earlier, {"role": "user", "content": seen}])
        if not reply.get("choices"):
            sys.exit(f"the endpoint's reply has no choices: {json.dumps(reply)[:500]}")
        self.counters["calls"] += 1
        for name in ("prompt_tokens", "completion_tokens"):
            self.counters[name] += (reply.get("usage") or {}).get(name) or 0
        message = reply["choices"][0]["message"]
        answer = (message.get("content") or "").encode(errors="replace").decode()
        reasoning, command = split_answer(answer)
        # Old maps would only cost tokens, so of each view only the lines above the map are kept.
        self.earlier.append({"role": "user", "content": seen.partition("\nx:")[0]})
        self.earlier.append(
            {"role": "assistant", "content": f"{reasoning[-LONGEST_NOTE:]}\nCommand: {command}"}
        )
        return reasoning or message.get("reasoning_content") or message.get(
            "reasoning"
        ) or "", command


def main() -> None:
    parser = argparse.ArgumentParser(description="Lets a language model play quaff.")
    parser.add_argument("--base-url", default=os.environ.get("OPENAI_BASE_URL"))
    parser.add_argument("--model", default=os.environ.get("OPENAI_MODEL"))
    parser.add_argument("--timeout", type=float, default=120, help="seconds for one request")
    Agent.options = parser.parse_args()
    if not (Agent.options.base_url and Agent.options.model):
        parser.error("give --base-url and --model, or set OPENAI_BASE_URL and OPENAI_MODEL")
    quaff.run(Agent, legal_actions=True)


if __name__ == "__main__":
    main()
