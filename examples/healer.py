"""A bot on the `quaff` package. Judge it with `quaff eval --bot 'exec:python healer.py'`."""

import quaff
from quaff import toolkit


class Healer:
    """Drinks when the next turn may kill it, and otherwise hunts or explores."""

    def __init__(self) -> None:
        self.navigator = toolkit.Navigator()

    def __call__(self, game: quaff.Session) -> quaff.Decision:
        seen = game.observation
        self.navigator.observe(seen)
        potions = [item for item in seen["inventory"] if "healing" in (item["kind"] or "")]
        if potions and toolkit.threat(seen).worst >= seen["hero"]["hp"]:
            return quaff.Decision({"type": "quaff", "item": potions[0]["slot"]}, "in danger")
        foes = [(it["x"], it["y"]) for it in seen["monsters"] if it["attitude"] == "hostile"]
        goals = foes or self.navigator.frontier()
        # The viewer draws these on the map.
        marks = [quaff.Mark(x=x, y=y) for x, y in self.navigator.path(goals)]
        marks += [quaff.Mark(x=x, y=y, color="red", label="foe") for x, y in foes]
        if action := self.navigator.advance(goals):
            return quaff.Decision(action, "hunting" if foes else "exploring", marks=marks)
        return quaff.Decision("quit", "nothing left to do")


if __name__ == "__main__":
    quaff.run(Healer, "emergency-healing")
