// What an autopsy found: the odds of the action played, and of the others.

/** @import { Autopsy, Frame, Odds } from "./types.js" */
import { h } from "./dom.js";
import { describeAction, figure, fingerprint } from "./words.js";

/**
 * @param {Autopsy} autopsy
 * @param {Frame} frame That of the autopsy's step.
 */
export function autopsyCard({ played, best, alternatives, futures, horizon }, frame) {
  // The best one's odds were confirmed on fresh futures, so they win over its entry among the rest.
  const distinct = new Map(
    [...(alternatives ?? []), ...(best ? [best] : []), played].map((odds) => [
      fingerprint(odds.action),
      odds,
    ]),
  );
  const others = [...distinct.values()]
    .filter((odds) => odds !== played && odds !== best)
    .sort((a, b) => b.survival - a.survival);
  const row = (/** @type {Odds} */ odds) => {
    const gauge = h("span", { class: odds === played ? "gauge low" : "gauge" });
    gauge.style.setProperty("--share", String(odds.survival));
    const role = odds === played ? "played" : odds === best && "best";
    const action = h(
      "span",
      {},
      describeAction(odds.action, frame),
      role && h("span", { class: "tag" }, role),
    );
    return h("li", {}, action, gauge, h("b", {}, `${Math.round(odds.survival * 100)}%`));
  };
  return h(
    "section",
    { class: "card autopsy", "aria-label": "Autopsy" },
    h("h3", {}, "Autopsy"),
    h(
      "p",
      { class: "quiet" },
      `How often the hero survives${horizon ? ` ${figure(horizon)} turns` : ""}${futures ? `, in ${figure(futures)} futures` : ""}.`,
      !best && " No other action was shown to help.",
    ),
    h("ul", {}, ...[played, ...(best ? [best] : []), ...others].map(row)),
  );
}
