// What a rating and a match come to.

import { houseName } from "../api.js";
import { intervalChart, signed, turnChart } from "../charts.js";
import { counted, h } from "../dom.js";

const COLORS = ["#f2b632", "#62b6f0"];
const FIGURES = {
  amber_gained: "æmber gained a turn",
  amber_denied: "æmber denied a turn",
  creatures_removed: "creatures removed a turn",
  cards_drawn: "cards drawn a turn",
  turns_to_key: "turns to a key",
};
const WIN_RATE = { low: 0, high: 1, middle: 0.5, shown: (share) => `${Math.round(100 * share)}%` };

/** Pairs of a number and what it counts, in large type. */
export const figures = (pairs) => h("ul.figures", {}, pairs.map(([value, label]) => h("li", {}, h("b", {}, value), ` ${label}`)));

export function rating({ decks: [deck], pods, failed }) {
  const reach = 5 * Math.ceil(Math.max(1, ...pods.flatMap((pod) => [-pod.low, pod.high])) / 5);
  return [
    h("p.faint", {}, `Win rate in ${counted(deck.games, "game")} against random decks, with its 95% interval.`, failures(failed)),
    intervalChart([{ ...deck, label: deck.name, value: deck.win_rate }], WIN_RATE),
    figures(Object.entries(FIGURES).filter(([key]) => deck[key]).map(([key, label]) => [deck[key].value.toFixed(1), label])),
    h("h3", {}, "What each house adds, in points of win rate"),
    intervalChart(pods.map((pod) => ({ ...pod, label: houseName(pod.house), color: COLORS[1] })), { low: -reach, high: reach, middle: 0, shown: signed }),
  ];
}

export function match({ decks, games, mean_turns: turns, unfinished, failed }) {
  const rates = decks.map(({ name, win_rate: { rate, interval: [low, high] } }, place) => ({ label: name, value: rate ?? 0, low, high, color: COLORS[place] }));
  // The last turns are those of a few long games, and would only be noise.
  const series = (figure) => decks.map((deck, place) => ({
    label: deck.name,
    color: COLORS[place],
    values: deck.by_turn.filter((turn) => turn.games >= games / 5).map((turn) => turn[figure]),
  }));
  return [
    h("p.faint", {},
      `Win rates in ${counted(games, "game")}, with their 95% intervals.`,
      turns > 0 && ` A game took ${turns.toFixed(0)} turns on average.`,
      unfinished > 0 && ` ${unfinished} had no winner.`,
      failures(failed),
    ),
    intervalChart(rates, WIN_RATE),
    h("div.pair", {}, turnChart("Keys by turn", series("keys")), turnChart("Æmber by turn", series("amber"))),
  ];
}

const failures = (failed) => failed > 0 && ` ${counted(failed, "game")} failed.`;
