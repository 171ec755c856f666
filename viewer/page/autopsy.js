// What an autopsy found, as `quaff autopsy` tells it: the diagnosis, and the odds of each action.

/** @import { Action, Autopsy, Delta, Frame, Odds } from "./types.js" */
/** @import { Track } from "./track.js" */
import { speciesOf } from "./config.js";
import { asText, h } from "./dom.js";
import { capitalized, describeAction, figure, fingerprint, spaced } from "./words.js";

const WITH_HINDSIGHT =
  "These odds have hindsight. Every future kept this game's hidden facts, such as unseen monsters and what each potion was. The bot may have had no way to know which action was better.";
const WITHOUT_HINDSIGHT =
  "These odds have no hindsight. In each future, all that the hero did not know was drawn anew.";

/** @param {number} share It is rounded as the command rounds it, with a half going to the even side. */
function percent(share) {
  return `${(share * 100).toLocaleString("en", { maximumFractionDigits: 0, roundingMode: "halfEven" })}%`;
}

/**
 * Also names the monster that an action is aimed at. A move into a hostile one is told as an attack.
 * @param {Action} action
 * @param {Frame} frame
 * @param {Delta} [result]
 */
function describeOption(action, frame, result) {
  if (action.type === "engrave" && !action.text) return "Engrave Elbereth";
  if (action.type !== "move" && action.type !== "attack") return describeAction(action, frame, result);
  const toward = (/** @type {string} */ letter) => Number(asText(action.dir).includes(letter));
  const [x, y] = [frame.hero.x + toward("e") - toward("w"), frame.hero.y + toward("s") - toward("n")];
  const monster = frame.monsters.find((other) => other.x === x && other.y === y);
  if (!monster) return describeAction(action, frame);
  const type = monster.attitude === "hostile" ? "attack" : action.type;
  return `${describeAction({ ...action, type }, frame)} (${speciesOf(monster.kind).name ?? spaced(monster.kind)})`;
}

/**
 * @param {Autopsy} autopsy
 * @param {Frame} frame
 */
function verdict({ diagnosis, played, best, futures, examined }, frame) {
  const steps = examined ? ` in the last ${examined === 1 ? "step" : `${figure(examined)} steps`}` : "";
  const luck = diagnosis === "bad_luck" ? ": it was bad luck" : "";
  return h(
    "p",
    {},
    diagnosis && h("strong", {}, `${capitalized(diagnosis)}. `),
    `The action played survives ${percent(played.survival)} of ${futures ? figure(futures) : "the"} futures. `,
    best
      ? `${describeOption(best.action, frame)} survives ${percent(best.survival)}.`
      : `No action would have helped${steps}${luck}.`,
  );
}

/**
 * @param {Odds} odds
 * @param {string} action In words.
 * @param {"played" | "tested" | undefined} role
 */
function oddsRow({ survival }, action, role) {
  const gauge = h("span", { class: survival < 0.5 ? "gauge low" : "gauge" });
  gauge.style.setProperty("--share", String(survival));
  const label = h("span", {}, action, role && h("span", { class: "tag" }, role));
  return h("li", { class: role }, label, gauge, h("b", {}, percent(survival)));
}

/**
 * @param {Autopsy} autopsy
 * @param {Track} track
 */
export function autopsyCard(autopsy, track) {
  const { step, played, best, alternatives, horizon, follow_up: followUp, hindsight } = autopsy;
  const [frame, outcome] = [track.frameAt(step), track.outcomeAt(track.last)];
  const shownElsewhere = [played, best].map((odds) => odds && fingerprint(odds.action));
  const rivals = [
    ...(best ? [best] : []),
    ...alternatives.filter(({ action }) => !shownElsewhere.includes(fingerprint(action))),
  ].sort((a, b) => b.survival - a.survival);
  return h(
    "section",
    { class: "card autopsy", "aria-label": "Autopsy" },
    h("h3", {}, `Autopsy · step ${figure(step)}, ${asText(frame.hero.hp)} HP`),
    verdict(autopsy, frame),
    h(
      "small",
      {},
      `Alive${horizon ? ` after ${figure(horizon)} turns` : ""}${followUp ? `, with ${followUp} playing on` : ""}:`,
    ),
    h(
      "ul",
      {},
      oddsRow(played, describeOption(played.action, frame, track.stepAt(step + 1)?.delta), "played"),
      ...rivals.map((odds) =>
        oddsRow(odds, describeOption(odds.action, frame), odds === best ? "tested" : undefined),
      ),
    ),
    typeof hindsight === "boolean" && h("small", {}, hindsight ? WITH_HINDSIGHT : WITHOUT_HINDSIGHT),
    best &&
      rivals[0] !== best &&
      h("small", {}, "The tested action was chosen on other futures. A higher figure here may be luck."),
    !autopsy.game_hash &&
      h("small", {}, "This autopsy has no hash of its game. It was matched by its steps, HP and ending."),
    outcome && h("small", {}, `The game ended at step ${figure(track.last)}: ${asText(outcome.cause)}.`),
  );
}
