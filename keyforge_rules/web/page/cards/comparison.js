// A card beside others: those most like it, and what it is worth.

import { intervalChart, signed } from "../charts.js";
import { byId, h, picture } from "../dom.js";
import { clearJob, runJob } from "../jobs.js";
import { withSet } from "./draft.js";

const GAMES = 200;

export function compare(card) {
  const panel = byId("card-comparison");
  panel.hidden = false;
  panel.querySelector("h2").textContent = `${card.name}, beside other cards`;
  const work = { ...withSet(), card: card.id };
  runJob(byId("card-similar"), "Finding similar cards", { ...work, kind: "similar" }, similarCards);
  runJob(byId("card-balance"), "Playing games with it", { ...work, kind: "balance", games: GAMES }, worth);
  panel.scrollIntoView({ block: "nearest" });
}

export function closeComparison() {
  byId("card-comparison").hidden = true;
  clearJob(byId("card-similar"));
  clearJob(byId("card-balance"));
}

function similarCards({ cards }) {
  if (!cards.length) return h("p.faint", {}, "No card is like it.");
  const figure = ({ card, similarity }) =>
    h("figure", {}, picture(card), h("figcaption", {}, `${Math.round(100 * similarity)}% alike`));
  return h("div.gallery", {}, cards.map(figure));
}

function worth({ cards: [card], skipped, games }) {
  if (!card) return h("p.faint", {}, `It has no value: ${skipped[0].reason}`);
  const reach = 5 * Math.ceil(Math.max(Math.abs(card.low), Math.abs(card.high), 1) / 5);
  return [
    h("p", {},
      card.outlier && h("b.fault", {}, `It is out of line: too ${card.outlier}. `),
      `One copy adds ${signed(card.value)} points of win rate, which is more than ${card.percentile}% of official ${card.type}s. `,
      h("span.faint", {}, `From ${games} games; the bar is the 95% interval.`),
    ),
    intervalChart([{ ...card, label: "Points" }], { low: -reach, high: reach, middle: 0, shown: signed }),
  ];
}
