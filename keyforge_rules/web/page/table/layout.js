// Laying out a position. It is kept in the keys of a scenario, with each card as {card: ID, ...}.

import { houseName, post, workspace } from "../api.js";
import { withSet } from "../cards/draft.js";
import { button, byId, capitalized, fill, h, options } from "../dom.js";
import { keep, recall } from "../storage.js";
import { board } from "./board.js";

const PLAYERS = ["A", "B"];
const ZONES = ["battleline", "artifacts", "references", "hand", "deck", "discard", "archives", "purged"];
const MARKS = ["exhausted", "stunned", "enraged", "warded"];
const ZONE_IN_PLAY = { creature: "battleline", "token creature": "battleline", artifact: "artifacts", action: "hand" };
const FILLER_DECK = 20;

const emptySide = () => ({ amber: 0, keys: 0, chains: 0, ...Object.fromEntries(ZONES.map((zone) => [zone, []])) });
const emptyPosition = () => ({ A: emptySide(), B: emptySide(), active: "A", house: "none" });

let position = recall("position") ?? emptyPosition();
let selected = null; // an entry of the position
let places = []; // by the id of each tile: its entry, the list that holds it, and its player
let searches = 0;
const faces = {};

/** `play` is called with the start of a game. */
export function startLayout(play) {
  byId("search-name").oninput = search;
  byId("layout-tools").append(
    button("Clear the table", () => setPosition(emptyPosition())),
    button("Play from here", () => play(gameStart()), { class: "primary" }),
  );
}

export async function showLayout() {
  draw();
  const ids = [...places.map((place) => place.entry.card), position.A.token, position.B.token].filter(Boolean);
  learn(await post("search", { ...withSet(), ids }));
  if (!byId("layout-side").hidden) draw();
  await search();
}

export function setPosition(wanted) {
  position = { ...emptyPosition(), ...wanted, A: { ...emptySide(), ...wanted.A }, B: { ...emptySide(), ...wanted.B } };
  selected = null;
  change();
}

/** The position as the API takes it. Blank cards go under each deck, so that there is always one to draw. */
export function gameStart() {
  const side = (own) => ({ ...own, deck: [...own.deck, { card: "Filler", copies: FILLER_DECK }] });
  return structuredClone({ ...position, kind: "position", A: side(position.A), B: side(position.B) });
}

function change() {
  keep("position", position);
  draw();
}

function learn(found) {
  for (const face of found) faces[face.id] = face;
}

async function search() {
  const asked = ++searches;
  const found = await post("search", { ...withSet(), name: byId("search-name").value });
  if (asked !== searches) return;
  learn(found);
  const result = (face) => h("li", { "--house": face.color, title: face.text },
    h("span", {}, face.name, h("small", {}, [houseName(face.house), face.type, face.power].filter(Boolean).join(" "))),
    PLAYERS.map((player) => button(`+ ${player}`, () => add(face, player), { "aria-label": `Add ${face.name} for ${player}` })),
  );
  fill(byId("search-results"), found.length ? found.map(result) : h("li.faint", {}, "No card has that name."));
}

function add(face, player) {
  const [side, zone, entry] = [position[player], byId("search-zone").value, { card: face.id }];
  if (face.type === "token creature") {
    side.token = face.id;
    if (zone === "play") side.battleline.push(entry);
  } else if (zone === "token") {
    throw new Error(`${face.name} is no token creature.`);
  } else if (zone !== "play") {
    side[zone][zone === "hand" ? "push" : "unshift"](entry);
  } else if (face.type === "upgrade") {
    const bearer = PLAYERS.some((one) => position[one].battleline.includes(selected)) ? selected : side.battleline.at(-1);
    if (!bearer) throw new Error("An upgrade needs a creature. Add one first, or put the upgrade in a hand.");
    (bearer.upgrades ??= []).push({ ...entry, owner: player });
  } else {
    side[ZONE_IN_PLAY[face.type] ?? "references"].push(entry);
  }
  change();
}

function draw() {
  drawBoard();
  showSelected(places.find((place) => place.entry === selected));
}

function drawBoard() {
  places = [];
  const sides = PLAYERS.map((player) => ({
    ...position[player],
    houses: [],
    ...Object.fromEntries(ZONES.map((zone) => [zone, tiles(position[player][zone], player)])),
  }));
  sides.forEach((side) => side.deck.push(...Array(FILLER_DECK).fill(null)));
  const table = {
    view: { sides, active: PLAYERS.indexOf(position.active) },
    names: PLAYERS,
    cards: faces,
    selected: places.findIndex((place) => place.entry === selected),
    opensPiles: true,
    pool,
    onCard(card) {
      selected = selected === places[card.id].entry ? null : places[card.id].entry;
      draw();
      byId("placed-card").querySelector("input, select")?.focus();
    },
  };
  fill(byId("board"), board(table, turn()));
}

/** The entries as the board draws them: as printed, since no game has worked anything out yet. */
function tiles(list, player) {
  return list.map((entry) => {
    const face = faces[entry.card] ?? { name: entry.card, type: "" };
    return {
      ...face, amber: 0, keywords: {}, counters: {}, under: [], grafted: [], ...entry,
      id: places.push({ entry, list, player }) - 1,
      token: face.type === "token creature",
      controller: PLAYERS.indexOf(player),
      owner: PLAYERS.indexOf(entry.owner ?? player),
      upgrades: tiles(entry.upgrades ?? [], player),
    };
  });
}

function numberInput(label, key, value, store, max = 999) {
  const onchange = (event) => {
    store(Math.min(Math.max(Math.trunc(event.target.value) || 0, 0), max));
    keep("position", position);
  };
  return h("label", {}, label, h("input", { type: "number", min: 0, max, value: value ?? 0, key, onchange }));
}

function choice(label, value, pairs, store) {
  const onchange = (event) => (store(event.target.value), change());
  return h("label", {}, label, h("select", { value, key: label, onchange }, options(pairs)));
}

function pool(_, number) {
  const [player, side] = [PLAYERS[number], position[PLAYERS[number]]];
  const counts = [["amber", "Æmber", 999], ["keys", "Keys", 2], ["chains", "Chains", 24]];
  return counts.map(([fact, label, max]) => numberInput(label, player + fact, side[fact], (count) => (side[fact] = count), max));
}

function turn() {
  const side = position[position.active];
  const entries = ZONES.flatMap((zone) => (zone === "references" ? [] : side[zone]));
  const houses = new Set([position.house, ...entries.map((entry) => entry.house ?? faces[entry.card]?.house)]);
  const named = [...houses].filter((house) => house && house !== "none").map((house) => [house, houseName(house)]);
  const tides = [["", "None"], ["neutral", "Neutral"], ["A", "High for A"], ["B", "High for B"]];
  return [
    choice("Turn of", position.active, PLAYERS.map((one) => [one, one]), (active) => Object.assign(position, { active, house: "none" })),
    choice("House", position.house, [["none", "To be chosen"], ...named], (house) => (position.house = house)),
    choice("Tide", position.tide ?? "", tides, (tide) => (position.tide = tide || undefined)),
  ];
}

function showSelected(place) {
  const panel = byId("placed-card");
  panel.hidden = !place;
  if (!place) return;
  const { entry, list, player } = place;
  const [face, at] = [faces[entry.card], list.indexOf(entry)];
  const isInPlay = list === position[player].battleline || list === position[player].artifacts;
  // Only the board is drawn anew, so that a click which ends the typing still finds its button.
  const count = (label, value, store) => numberInput(label, label, value, (number) => (store(number), drawBoard()));
  const mark = (name) => h("label.tick", {},
    h("input", { type: "checkbox", checked: entry[name], key: name, onchange: (event) => ((entry[name] = event.target.checked), change()) }),
    capitalized(name),
  );
  const move = (label, by) => button(label, () => (list.splice(at + by, 0, ...list.splice(at, 1)), change()), { key: label, disabled: !list[at + by] });
  const houses = [["", "As printed"], ...workspace.houses.map((house) => [house.id, house.name])];
  fill(panel, [
    h("h2", {}, face?.name ?? entry.card),
    face?.text && h("p.faint", {}, face.text),
    isInPlay && h("div.counts", {},
      count("Damage", entry.damage, (damage) => (entry.damage = damage)),
      count("Æmber on it", entry.amber, (amber) => (entry.amber = amber)),
      count("+1 power", entry.counters?.power, (power) => (entry.counters = { power })),
    ),
    isInPlay && h("div.marks", {}, MARKS.map(mark)),
    h("div.row", {},
      choice("Its house", entry.house ?? "", houses, (house) => (entry.house = house || undefined)),
      isInPlay && choice("Owner", entry.owner ?? player, PLAYERS.map((one) => [one, one]), (owner) => (entry.owner = owner)),
    ),
    h("div.row", {}, move("← Left", -1), move("Right →", 1), button("Remove", () => (list.splice(at, 1), change(), byId("search-name").focus()))),
  ], panel.querySelector("select"));
}
