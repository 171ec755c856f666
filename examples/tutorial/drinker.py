"""The fighter, drinking when it is badly hurt and leaving the weakest foes for last."""

import sys

from fighter import Json, fight, run

# It drinks when no more than this share of its hit points is left.
THRESHOLD = float(sys.argv[1]) if len(sys.argv) > 1 else 0.5


def drink_or_fight(seen: Json) -> Json:
    is_hurt = seen["hero"]["hp"] <= THRESHOLD * seen["hero"]["max_hp"]
    for item in seen["inventory"]:
        if item["kind"] == "potion_of_extra_healing" and is_hurt:
            return {"action": {"type": "quaff", "item": item["slot"]}, "note": "drink"}
    jackals_last = sorted(seen["monsters"], key=lambda monster: monster["kind"] == "jackal")
    return fight(seen | {"monsters": jackals_last})


if __name__ == "__main__":
    run(drink_or_fight)
