// Playing by hand: refusals, dangers, shops and the game's questions.

import assert from "node:assert/strict";
import { test } from "node:test";
import { EAST, WAIT, record } from "./games.mjs";
import { press, reaches, save, square, start, text, visit } from "./harness.mjs";
import { actionsPlayed, openForm, playBuiltIn, playOwn, says } from "./player.mjs";

const HALL = "--------\n|@.....|\n|......|\n--------";

test("a refusal gives the server's reason, and the rest of its keys do not move the hero", async (t) => {
  const { page, leave } = await openForm(t);
  const inventory = [
    "cursed dagger (wielded)",
    "ring mail (worn)",
    "dwarvish cloak (worn)",
    "wand of sleep (0)",
  ];
  await playOwn(page, { map: HALL, hero: { inventory, conditions: ["levitating"] } });
  /** @type {[string[], RegExp][]} */
  const refusals = [
    [["T", "b"], /^An outer layer is in the way: the item in slot c\.$/],
    [[..."zal"], /^There is no wand in slot a\.$/],
    [[..."zdl"], /^No charge is left in the item in slot d\.$/],
    [[..."tal"], /^A curse holds fast the item in slot a\.$/],
    [[..."ayl"], /^There is no item in slot y\.$/],
    [[..."qj"], /^There is no item in slot j\.$/],
    [[..."Dal"], /^There is no fountain, sink or water here\.$/],
    [[..."ol"], /^There is no such door there\.$/],
    [[..."#Cl"], /^There is no one there\.$/],
    [[..."Ellj", "Enter"], /^The floor is out of reach/],
    [["<"], /^There are no such stairs here\.$/],
    [[","], /^No such object lies here\.$/],
    [[..."Zal"], /You have nothing to cast/],
  ];
  for (const [keys, reason] of refusals) {
    await press(page, ...keys);
    await says(page, ".prompt", reason);
  }
  await press(page, "Escape", "z", "a");
  await says(page, ".prompt", /no wand in slot a\. Press any key/);
  await press(page, "l");
  // These are all typed before the first is refused.
  await page.evaluate(() =>
    [..."kll"].forEach((key) => dispatchEvent(new KeyboardEvent("keydown", { key }))),
  );
  await says(page, ".prompt", /^The way is blocked\.$/);
  await press(page, ".");
  await reaches(page, 1);
  assert.deepEqual(await actionsPlayed(page), [WAIT]);
  await leave();
});

test("no key, run or click goes into known lava, water or a trap without a question", async (t) => {
  const { page, leave } = await openForm(t);
  const scenario = {
    map: "-------\n|L....|\n|.@L..|\n|.}...|\n-------",
    traps: [
      { kind: "pit", at: [1, 2], known: true },
      { kind: "web", at: [5, 1], known: true },
    ],
    hero: { inventory: ["potion of levitation"] },
  };
  await playOwn(page, scenario);
  /** @type {[() => Promise<void>, string][]} */
  const attempts = [
    [() => press(page, "l", "l"), "lava"],
    [() => press(page, "L"), "lava"],
    [() => press(page, "y", "y"), "lava"],
    [() => press(page, "#", "m", "l"), "lava"],
    [() => square(page, 3, 2).click(), "lava"],
    [() => press(page, "ArrowDown"), "water"],
    [() => press(page, "H"), "pit"],
    [() => square(page, 5, 1).click(), "web"],
  ];
  for (const [attempt, danger] of attempts) {
    await attempt();
    await says(page, ".menu b", new RegExp(`^Really go into the ${danger}\\?$`));
    await press(page, "n");
  }
  await press(page, "q", "a", "l");
  await reaches(page, 2);
  await press(page, ">");
  await says(page, ".menu b", /^Really come down into the lava\?$/);
  assert.deepEqual(await actionsPlayed(page), [{ type: "quaff", item: "a" }, EAST]);

  await playOwn(page, scenario);
  await press(page, "l", "y");
  await says(page, ".messages", /lava/);
  await leave();
});

test("keys and clicks do nothing while the map shows the past", async (t) => {
  const { page, leave } = await openForm(t);
  await playOwn(page, { map: HALL });
  await press(page, "l", "l", "d");
  await reaches(page, 2);
  await page.locator(".log li[data-step='1']").click();
  await press(page, "a", "l");
  await square(page, 6, 2).click();
  await says(page, ".prompt", /^You are looking at step 1 of 2\./);
  await press(page, "Escape", ".");
  await reaches(page, 3);
  assert.deepEqual(await actionsPlayed(page), [EAST, EAST, WAIT]);
  await leave();
});

test("a ware's price is for one and for all, and a part of a stack can be bought", async (t) => {
  const { page, leave } = await openForm(t);
  await playOwn(page, {
    map: HALL,
    level: { kind: "shop" },
    hero: { attributes: { cha: 12 }, inventory: ["350 gold pieces"] },
    monsters: [{ kind: "shopkeeper", at: [6, 2] }],
    objects: [{ item: "6 potions of extra healing", at: [2, 1] }],
  });
  await press(page, "l");
  await says(page, ".underfoot", /^You see here: 6 .*extra healing \(100 gold each, 600 in all\)\.$/);
  await press(page, "6", "p");
  await says(page, ".prompt", /cannot afford/);
  await press(page, "1", "p");
  await says(page, ".messages", /You buy an? .* for 100 gold/);
  assert.match(await text(page, ".log .current .action"), /^Buy 1 of 6 /);
  await press(page, "p");
  await page.getByRole("textbox", { name: "Buy how many?" }).fill("2");
  await press(page, "Enter");
  await says(page, ".messages", /You buy 2 .* for 200 gold/);
  assert.match(await text(page, "[aria-label=Inventory]"), /sells for \d+ gold each/);
  await leave();
});

test("the game's questions are asked when they come up, for unknown items too", async (t) => {
  const { page, leave } = await openForm(t);
  const unknown = [
    "scroll of identify",
    "scroll of genocide",
    "scroll of teleportation",
    "potion of polymorph",
  ];
  const inventory = [
    ...unknown.map((name) => `unidentified ${name}`),
    "unidentified ring of teleport control (worn)",
    "unidentified ring of polymorph control (worn)",
    "unidentified wand of teleportation",
    "tin of spinach",
  ];
  await playOwn(page, { map: HALL, hero: { inventory } });
  const answer = async (/** @type {string} */ question, /** @type {string} */ words) => {
    await page.getByLabel(question).locator("input").fill(words);
    await press(page, "Enter");
  };

  await press(page, "r", "b");
  await answer("genocide", "soldier antt");
  await says(page, ".menu", /nearest is "soldier.ant"/);
  await answer("genocide", "soldier ant");
  await says(page, ".messages", /soldier ant/);
  await press(page, "r", "c");
  await says(page, ".menu b", /teleported/);
  await square(page, 6, 2).click();
  await reaches(page, 2);
  await press(page, "z", "g", ".");
  await says(page, ".menu b", /teleported/);
  await press(page, "h", "y", "Enter");
  await reaches(page, 3);
  assert.equal(await square(page, 4, 1).textContent(), "@");
  await press(page, "r", "a");
  await says(page, ".menu b", /identify/);
  await press(page, "f");
  await says(page, ".messages", /ring of polymorph control/);
  await press(page, "e", "h");
  await says(page, ".menu b", /tin of spinach\. Eat it\?/);
  await press(page, "n", "q", "d");
  await answer("Become what", "troll");
  await says(page, "[data-fact=Form]", /troll/);
  assert.deepEqual(await actionsPlayed(page), [
    { type: "read", item: "b", genocide: "soldier ant" },
    { type: "read", item: "c", to: [6, 2] },
    { type: "zap", item: "g", dir: "self", to: [4, 1] },
    { type: "read", item: "a", identify: ["f"] },
    { type: "eat", item: "h", decline: "always" },
    { type: "quaff", item: "d", form: "troll" },
  ]);

  await playOwn(page, { map: HALL, hero: { inventory: ["scroll of teleportation"] } });
  await press(page, "r", "a");
  await says(page, ".messages", /somewhere else/);
  await leave();
});

test("a djinni asks for the wish, and a cursed potion before it ends the game", async (t) => {
  const scenario = {
    map: "------\n|<...|\n------",
    appearances: { potion_of_gain_energy: "smoky" },
    hero: { at: [1, 1], inventory: ["60 blessed potions of gain energy", "cursed potion of levitation"] },
  };
  const drinks = Array(60).fill({ type: "quaff", item: "a" });
  const { frames, recording } = await record(t, drinks, { scenario, seed: 1 });
  const wished = frames.findIndex(({ events }) =>
    events.some((/** @type {any} */ { speech }) => speech === "wish"),
  );
  const { url } = await start(t, "view", save("wish.jsonl", recording));
  const { page, leave } = await visit(t, `${url}#play&game=wish.jsonl&step=${wished - 1}`);
  await reaches(page, wished - 1);
  await press(page, "q", "a");
  await page.getByRole("textbox", { name: "wish" }).fill("wand of digging");
  await press(page, "Enter");
  await says(page, "[aria-label=Inventory]", /wand/);
  await press(page, "q", "b");
  await says(page, ".menu b", /Leave the dungeon/);
  await press(page, "y");
  await says(page, ".messages", /Escaped/);
  await leave();
});

test("the page tells the scenario's description, its goal and what is underfoot", async (t) => {
  const { page, leave } = await playBuiltIn(t, "scalpel-nurse");
  assert.match(await text(page, ".heading"), /Goal: survive for 60 turns\..*Deathly ill, and the/);
  await page.getByRole("link", { name: "New game" }).click();
  await page.getByLabel("Scenario").first().selectOption("price-id");
  await says(page, "form", /The prices tell which to try/);
  await playOwn(page, { map: "|@>|", objects: [{ item: "dagger", at: [2, 0] }] });
  assert.equal(await text(page, ".underfoot"), "");
  await press(page, "l", "E", "Enter");
  await says(page, ".underfoot", /^You see here: stairs down; “\w+” in the dust; an? .*dagger\.$/);
  await leave();
});

test("every action has a plain key, which the pack does not change", async (t) => {
  const { page, leave } = await openForm(t);
  const menus = [];
  for (const inventory of [[], ["wand of digging", "dagger", "potion of water", "food ration", "oil lamp"]]) {
    await playOwn(page, { map: HALL, hero: { inventory } });
    await press(page, "#");
    menus.push(await page.locator(".choices button").allTextContents());
  }
  assert.deepEqual(menus[0], menus[1]);
  const keys = await page.locator(".choices kbd").allTextContents();
  assert.equal(new Set(keys.filter((key) => key.length === 1)).size, menus[0].length);
  await press(page, "Escape", "?");
  assert.doesNotMatch(await text(page, "dialog"), /Alt|Ctrl/);
  await press(page, "Escape", ..."Dbcxl");
  await reaches(page, 2);
  assert.deepEqual(await actionsPlayed(page), [
    { type: "dip", item: "b", into: "c" },
    { type: "kick", dir: "e" },
  ]);
  await leave();
});
