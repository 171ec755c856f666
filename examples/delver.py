"""A bot for whole games of the real NetHack, built on `quaff.toolkit`.

quaff eval --engine nethack --bot 'exec:python delver.py' --seeds 0..50
"""

from collections import Counter

import quaff
from quaff import Decision, toolkit
from quaff.protocol import Item, Monster, Presence
from quaff.toolkit import Square

MONSTERS = {row["kind"]: row for row in toolkit.catalog(engine="nethack")["monsters"]}
RATIONS = {"food_ration", "cram_ration", "lembas_wafer", "slime_mold", "pancake", "melon"}
MISSILES = {"dagger", "orcish_dagger", "elven_dagger", "dart"}
DAZES = {"blind", "confused", "stunned", "hallucinating"}
SIDES = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def square(thing: Item | Monster | Presence) -> Square:
    return thing["x"], thing["y"]


def is_foe(monster: Monster) -> bool:
    """Molds, floating eyes and gas spores harm only those who strike them."""
    methods = {attack["method"] for attack in MONSTERS[monster["kind"]]["attacks"]}
    return monster["attitude"] == "hostile" and bool(methods - {"passive", "death_burst"})


class Delver:
    """Asks its concerns in order, and follows the first that has something to do."""

    def __init__(self) -> None:
        self.journal = toolkit.Journal()
        self.step = -1
        self.is_mending = False
        #: What has been tried on this turn.
        self.tried: list[tuple[int, object]] = []
        #: How often each item has been gone for, and each square searched from.
        self.errands: Counter[int] = Counter()
        self.searches: Counter[tuple[int, Square]] = Counter()
        #: The stairs that lead to the Mines, and the last step's depth and square.
        self.wrong_stairs: set[tuple[int, Square]] = set()
        self.place = (1, (0, 0))

    def __call__(self, game: quaff.Session) -> Decision:
        self.seen = seen = game.observation
        self.hero, self.here = seen["hero"], (seen["hero"]["x"], seen["hero"]["y"])
        if game.step != self.step:
            self.step = game.step
            self.journal.observe(seen)
        if seen.get("branch") == "mines" and seen["depth"] > self.place[0]:
            self.wrong_stairs.add(self.place)
        self.place = (seen["depth"] if seen.get("branch") != "mines" else 99, self.here)
        self.foes = sorted(filter(is_foe, seen["monsters"]), key=self.distance)
        self.is_starving = self.hero["hunger"] in ("weak", "fainting")
        self.tried = [attempt for attempt in self.tried if attempt[0] == seen["turn"]]
        if self.searches.total() > 400:
            return Decision("quit", "no way on has been found")
        urgent = [self.pray, self.grope, self.hide, self.fight]
        for concern in [*urgent, self.eat, self.equip, self.travel, self.search]:
            decision = concern()
            # A fast hero may act twice in a turn.
            if decision and self.tried.count((seen["turn"], decision.action)) < 3:
                self.tried.append((seen["turn"], decision.action))
                return decision
        return Decision({"type": "search", "count": 10}, "nothing else works")

    def distance(self, monster: Monster | Presence) -> int:
        return max(abs(monster["x"] - self.here[0]), abs(monster["y"] - self.here[1]))

    def squares(self, symbols: str) -> list[Square]:
        rows = enumerate(self.seen["map"])
        return [(x, y) for y, row in rows for x, symbol in enumerate(row) if symbol in symbols]

    def go(self, goals: list[Square], note: str, *, safe: bool = False) -> Decision | None:
        navigator = self.journal.navigator
        marks = [quaff.Mark(x=x, y=y) for x, y in navigator.path(goals, safe=safe)]
        action = navigator.advance(goals, safe=safe)
        return Decision(action, note, marks=marks) if action else None

    def pray(self) -> Decision | None:
        hp, chance = self.hero["hp"], self.journal.prayer_chance()
        if hp <= max(5, self.hero["max_hp"] // 7) and self.journal.death_within(2) > 1 - chance:
            return Decision("pray", "about to be killed")
        if (self.is_starving or self.journal.is_infected()) and chance > 0.9:
            return Decision("pray", "in trouble, and the last prayer was long ago")
        return None

    def grope(self) -> Decision | None:
        if not any(it.get("attacker") == {"type": "unseen"} for it in self.seen["events"]):
            return None
        for mark in self.seen.get("presences") or []:
            if self.distance(mark) == 1:
                attack = {"type": "attack", "dir": toolkit.throw_line(self.seen, square(mark))}
                return Decision(attack, "something unseen is attacking")
        return None

    def hide(self) -> Decision | None:
        health = self.hero["hp"] / self.hero["max_hp"]
        is_risky = self.journal.risk_of_fighting_on() > 0.005 if self.foes else True
        self.is_mending = health < 0.9 if self.is_mending else health < 0.7 and is_risky
        near = [foe for foe in self.foes if self.distance(foe) <= 2]
        if not near and DAZES & set(self.hero["conditions"]) and not self.is_starving:
            return Decision({"type": "search", "count": 5}, "waiting for a clear head")
        if not self.is_mending or self.is_starving or not all(map(toolkit.fears_elbereth, near)):
            return None
        if self.hero["engraving"] != "Elbereth":
            return Decision("engrave", "hurt, so writing Elbereth")
        return Decision({"type": "search", "count": 1 if self.foes else 5}, "resting on Elbereth")

    def fight(self) -> Decision | None:
        if "engulfed" in self.hero["conditions"]:
            return Decision({"type": "attack", "dir": "n"}, "fighting from within")
        for foe in self.foes:
            if self.distance(foe) == 1:
                direction = toolkit.throw_line(self.seen, square(foe))
                return Decision({"type": "attack", "dir": direction}, "fighting")
        easy = [foe for foe in self.foes if self.journal.cost(foe) < self.hero["hp"] / 3]
        prey = [square(foe) for foe in easy if self.distance(foe) <= 5]
        self.errands.update(-foe["id"] for foe in easy[:1])
        is_elusive = easy and self.errands[-easy[0]["id"]] > 30
        return None if is_elusive else self.go(prey, "closing in", safe=True)

    def eat(self) -> Decision | None:
        meals = [] if self.foes else self.journal.meals()
        for corpse in meals:
            if square(corpse) == self.here:
                return Decision({"type": "eat", "object": corpse["id"]}, "eating a fresh corpse")
        for item in self.seen["inventory"]:
            if item["kind"] in RATIONS and self.hero["hunger"] in ("hungry", "weak", "fainting"):
                return Decision({"type": "eat", "item": item["slot"]}, "hungry")
        return self.go([square(corpse) for corpse in meals], "going to a corpse", safe=True)

    def wants(self, item: Item) -> bool:
        if item["price"] is not None or self.errands[item["id"]] > 25:
            return False
        is_missile = toolkit.likely_kind(item) in MISSILES and len(self.seen["inventory"]) < 12
        is_gear = item["class"] == "armor" and self.journal.is_upgrade(item)
        return item["kind"] in RATIONS or is_missile or is_gear

    def equip(self) -> Decision | None:
        if skills := self.seen.get("can_enhance"):
            return Decision({"type": "enhance", "skill": skills[0]}, "practice has paid off")
        if self.foes:
            return None
        if action := self.journal.equip():
            return Decision(action, "using the best gear")
        for item in self.seen["inventory"]:
            is_spare = item["class"] == "armor" and not item["worn"]
            if is_spare and not self.journal.is_upgrade(item):
                return Decision({"type": "drop", "item": item["slot"]}, "this is outworn")
        wanted = [item for item in self.seen["objects"] if self.wants(item)]
        self.errands.update(item["id"] for item in wanted)
        for item in wanted:
            if square(item) == self.here and not self.hero["shop"]:
                return Decision({"type": "pick_up", "object": item["id"]}, "this is useful")
        return self.go([square(item) for item in wanted], "fetching something", safe=True)

    def travel(self) -> Decision | None:
        frontier = self.journal.navigator.frontier()
        stairs = [at for at in self.squares(">") if (self.place[0], at) not in self.wrong_stairs]
        action, note = "descend", "going deeper"
        if self.seen.get("branch") == "mines":
            stairs, action, note = self.squares("<"), "ascend", "the Mines are a dead end"
        # The rest of a level is explored for its experience, if the hero is short of that.
        is_ready = action == "ascend" or self.hero["level"] >= self.seen["depth"]
        if not (stairs and is_ready) and (exploring := self.go(frontier, "exploring", safe=True)):
            return exploring
        if self.here in stairs:
            return Decision(action, note)
        return self.go(stairs, note) or self.go(frontier, "looking for a way on")

    def search(self) -> Decision | None:
        """Hidden doors are likeliest at dead ends, and in walls with the unknown behind them."""
        walkable, walls, unknown = (set(self.squares(it)) for it in (".#,'<>", "|-", " "))

        def doubt(x: int, y: int) -> int:
            is_dead_end = sum((x + dx, y + dy) in walkable for dx, dy in SIDES) <= 1
            is_edge = any((x + 3 * dx, y + 3 * dy) in unknown for dx, dy in SIDES)
            is_wall = any((x + dx, y + dy) in walls for dx, dy in SIDES)
            rank = 0 if is_dead_end else 2 if is_wall and is_edge and (x + y) % 3 == 0 else 12
            return rank + 2 * self.searches[self.place[0], (x, y)]

        doubts = {at: doubt(*at) for at in walkable}
        for rank in sorted(set(doubts.values())):
            posts = sorted(at for at in walkable if doubts[at] == rank)
            if self.here in posts:
                self.searches[self.place] += 1
                return Decision({"type": "search", "count": 15}, "searching for a hidden way")
            if errand := self.go(posts, "looking for a place to search"):
                return errand
        return None


if __name__ == "__main__":
    quaff.run(Delver, "dungeon", engine="nethack")
