// The hero, the pack and the monsters, in words.

/** @import { Frame, Truth } from "./types.js" */
/** @import { Child } from "./dom.js" */
import { beliefNodes, monsterBeliefs } from "./beliefs.js";
import { asText, h } from "./dom.js";
import { listOf } from "./frames.js";
import { glyphNode, itemGlyph } from "./glyphs.js";
import { branchName } from "./places.js";
import { capitalized, figure, itemName, messagesOf, outcomeBadge, spaced } from "./words.js";

const LOW_HP = 1 / 3;
const ATTRIBUTES = ["str", "dex", "con", "int", "wis", "cha"];
const ORDINARY_STATES = ["not_hungry", "unencumbered", undefined];
const DEADLY_STATES = ["stoning", "sliming", "strangled", "food_poisoned"];

/**
 * @param {string} label
 * @param {Child[]} value
 */
function fact(label, ...value) {
  return h("div", { "data-fact": label }, h("dt", {}, label), h("dd", {}, ...value));
}

/** @param {Frame} frame */
export function status({ hero, depth, branch, turn, score }) {
  const share = Math.max(0, Math.min(1, hero.hp / hero.max_hp)) || 0;
  const gauge = h("span", { class: share < LOW_HP ? "gauge low" : "gauge" });
  gauge.style.setProperty("--share", String(share));
  const states = [...listOf(hero.conditions), hero.hunger, hero.encumbrance].filter(
    (state) => !ORDINARY_STATES.includes(state),
  );
  return [
    h(
      "dl",
      {},
      fact("HP", `${asText(hero.hp)}/${asText(hero.max_hp)}`, gauge),
      fact("AC", figure(hero.ac)),
      fact("Depth", depth, branch ? h("span", { class: "quiet" }, branchName(branch)) : null),
      fact("Turn", figure(turn)),
      fact("Score", figure(score)),
    ),
    h(
      "ul",
      { class: "conditions", "aria-label": "Conditions" },
      ...states.map((state) =>
        h("li", { class: DEADLY_STATES.includes(state) && "deadly" }, capitalized(state)),
      ),
    ),
  ];
}

/**
 * @param {Frame} frame
 * @param {Frame["outcome"]} outcome
 */
export function messages({ events }, outcome) {
  return [
    messagesOf(events),
    outcome && " ",
    outcome && h("strong", { class: "ending" }, outcomeBadge(outcome.type), capitalized(outcome.cause)),
  ];
}

/** @param {Frame} frame */
function heroCard({ hero, can_enhance }) {
  const { str_percent: percent, ...attributes } = hero.attributes ?? {};
  if (percent) attributes.str = `18/${percent >= 100 ? "**" : asText(percent).padStart(2, "0")}`;
  const extras = {
    Form: spaced(hero.form),
    Steed: spaced(hero.steed),
    Spells: Object.entries(hero.spells ?? {})
      .map(([spell, chance]) => `${spaced(spell)} (${asText(chance)}%)`)
      .join(", "),
    Traits: listOf(hero.traits).map(spaced).join(", "),
    "To enhance": listOf(can_enhance).map(spaced).join(", "),
    Engraving: asText(hero.engraving),
    Shop: spaced(hero.shop),
  };
  const present = Object.entries(extras).filter(([, value]) => value);
  return card(
    "Hero",
    h("p", {}, capitalized([hero.alignment, hero.race, hero.role].map(spaced).join(" ").trim())),
    h(
      "dl",
      { class: "attributes" },
      ...ATTRIBUTES.map((name) => fact(capitalized(name), figure(attributes[name]))),
    ),
    h(
      "dl",
      { class: "facts" },
      fact("Level", `${figure(hero.level)} (${figure(hero.experience)} XP)`),
      fact("Energy", `${figure(hero.energy)}/${figure(hero.max_energy)}`),
      fact("Gold", figure(hero.gold)),
      ...present.map(([label, value]) => fact(label, value)),
    ),
  );
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
function card(title, ...children) {
  return h("section", { class: "card", "aria-label": title }, h("h3", {}, title), ...children);
}

/**
 * @param {HTMLElement[]} entries
 * @param {string} ifEmpty
 */
function things(entries, ifEmpty) {
  return entries.length > 0 ? h("ul", { class: "things" }, ...entries) : h("p", { class: "quiet" }, ifEmpty);
}

/**
 * @param {Frame} frame
 * @param {Truth} [truth]
 */
export function inventoryCard(frame, truth) {
  const entries = frame.inventory.map((item) => {
    const real = truth?.inventory.find(({ slot }) => slot === item.slot)?.name;
    const use = [
      item.artifact && "artifact",
      item.wielded && "wielded",
      item.worn && "worn",
      item.quivered && "in quiver",
    ]
      .filter(Boolean)
      .join(", ");
    const hidden = real && real !== item.name && h("small", { class: "secret" }, `in truth ${real}`);
    return h(
      "li",
      {},
      h("kbd", {}, item.slot),
      glyphNode(itemGlyph(item)),
      h("span", {}, itemName(item), use && h("em", {}, ` (${use})`), hidden),
    );
  });
  return card("Inventory", things(entries, "Nothing."));
}

/**
 * @param {Frame} frame
 * @param {Truth} [truth]
 */
function monstersCard(frame, truth) {
  /** @type {(monster: { x: number, y: number }) => number} */
  const distance = ({ x, y }) => Math.max(Math.abs(x - frame.hero.x), Math.abs(y - frame.hero.y));
  const nearestFirst = monsterBeliefs(frame, truth).sort((a, b) => distance(a.monster) - distance(b.monster));
  const entries = nearestFirst.map((belief) => {
    const details = `${belief.details ?? "unseen"}, ${distance(belief.monster)} away`;
    return h("li", {}, ...beliefNodes({ ...belief, details }));
  });
  return card("Monsters", things(entries, truth ? "None on this level." : "None in sight."));
}

/**
 * @param {Frame} frame
 * @param {Truth} [truth]
 */
export function cards(frame, truth) {
  return [heroCard(frame), monstersCard(frame, truth)];
}
