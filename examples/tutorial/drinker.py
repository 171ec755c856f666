"""The fighter, drinking when it is badly hurt."""

from fighter import Json, fight, run


def drink_or_fight(seen: Json) -> Json:
    for item in seen["inventory"]:
        if item["kind"] == "potion_of_extra_healing" and seen["hero"]["hp"] < 25:
            return {"type": "quaff", "item": item["slot"]}
    return fight(seen)


if __name__ == "__main__":
    run(drink_or_fight)
