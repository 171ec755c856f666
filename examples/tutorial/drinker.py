"""The fighter, drinking when it is badly hurt and leaving the weakest foes for last."""

from fighter import Json, fight, run


def drink_or_fight(seen: Json) -> Json:
    is_hurt = seen["hero"]["hp"] * 2 <= seen["hero"]["max_hp"]
    for item in seen["inventory"]:
        if item["kind"] == "potion_of_extra_healing" and is_hurt:
            return {"type": "quaff", "item": item["slot"]}
    jackals_last = sorted(seen["monsters"], key=lambda monster: monster["kind"] == "jackal")
    return fight(seen | {"monsters": jackals_last})


if __name__ == "__main__":
    run(drink_or_fight)
