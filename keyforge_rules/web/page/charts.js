// Two small charts. Each gives its figures in words too.

import { h } from "./dom.js";

/** Estimates with their intervals, on one axis from `low` to `high`, with a line at `middle`. */
export function intervalChart(rows, { low, high, middle, shown }) {
  const place = (value) => `${(100 * (Math.min(Math.max(value, low), high) - low)) / (high - low)}%`;
  const line = (row) => [
    h("span", {}, row.label),
    h("span.track", {
      "--middle": place(middle),
      "--low": place(row.low),
      "--high": place(row.high),
      "--value": place(row.value),
      "--color": row.color,
    }, h("i")),
    h("span", {}, h("b", {}, shown(row.value)), h("small", {}, ` ${shown(row.low)} to ${shown(row.high)}`)),
  ];
  const axis = h("span.axis", {}, [low, middle, high].map((value) => h("small", {}, shown(value))));
  return h("figure.intervals", {}, rows.map(line), h("span"), axis);
}

function shape(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
  element.append(...children);
  return element;
}

/** A line for each series of values, by turn from 1. */
export function turnChart(title, series) {
  const turns = Math.max(2, ...series.map((one) => one.values.length));
  const most = Math.max(1, ...series.flatMap((one) => one.values));
  const step = Math.ceil(most / 4);
  const steps = Math.ceil(most / step);
  const x = (turn) => 28 + (362 * (turn - 1)) / (turns - 1);
  const y = (value) => 150 - (140 * value) / (step * steps);
  const words = series.map((one) => `${one.label}: ${one.values.map((value) => value.toFixed(1)).join(", ")}`);
  const svg = shape("svg", { viewBox: "0 0 400 172", role: "img", "aria-label": `${title}. ${words.join(". ")}` });
  for (let value = 0; value <= step * steps; value += step) {
    svg.append(shape("path", { d: `M28 ${y(value)}H390`, class: "grid" }), shape("text", { x: 12, y: y(value) + 4 }, value));
  }
  for (let turn = 1; turn <= turns; turn += Math.ceil(turns / 12)) svg.append(shape("text", { x: x(turn), y: 167 }, turn));
  for (const { values, color } of series) {
    svg.append(shape("polyline", { points: values.map((value, at) => `${x(at + 1)},${y(value)}`), stroke: color }));
  }
  const legend = series.map((one) => h("small.legend", { "--color": one.color }, one.label));
  return h("figure.turns", {}, h("figcaption", {}, h("h3", {}, title), legend), svg);
}

export const signed = (value) => `${value < 0 ? "−" : value > 0 ? "+" : ""}${Math.abs(value).toFixed(1)}`;
