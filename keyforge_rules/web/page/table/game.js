// Playing. A game is its start and its choices, which the server plays again for each request.

import { houseName, post } from "../api.js";
import { ask, button, byId, download, fill, h, notify, picture } from "../dom.js";
import { keep, recall } from "../storage.js";
import { board } from "./board.js";

const MOST_BUTTONS = 5;

/** {set, file, start, choices, viewer, bot}, and for a scenario its `walk`. It keeps the set as it was at the start. */
let game = recall("game");
let table = null; // the server's latest picture of it
let selected = null; // the id of the card whose moves are on show
let closeup; // the library id of the card that is shown in full
let turns = Promise.resolve();

export const currentGame = () => game;

export function startGame() {
  byId("game-undo").onclick = () => update(() => table.undo !== null && { choices: game.choices.slice(0, table.undo) });
  byId("game-hint").onclick = () => update(() => ({}), { hint: true });
  byId("game-viewer").onchange = ({ target: { value } }) => update(() => ({ viewer: value ? Number(value) : null }));
  byId("game-save").onclick = saveScenario;
  byId("resolve").onsubmit = async (event) => {
    event.preventDefault();
    await choose({ resolve: event.target.elements.text.value, source: selected });
    event.target.reset();
  };
}

/**
 * Make the changes that `changesOf` gives, once all earlier ones are made. If the server refuses them, the game
 * stays as it was.
 */
export function update(changesOf, { hint = false } = {}) {
  const turn = turns.then(async () => {
    const changes = changesOf();
    if (!changes) return;
    const { walk, ...request } = { ...game, ...changes };
    byId("prompt").ariaBusy = "true";
    table = await post("game", { ...request, hint }).finally(() => (byId("prompt").ariaBusy = null));
    game = { ...request, walk, choices: table.choices };
    keep("game", game);
    const hinted = table.decision?.options.find((option) => option.notation === table.hint)?.card;
    selected = hinted?.id ?? null;
    closeup = (hinted ?? table.decision?.source ?? table.events.find((event) => event.card)?.card)?.card ?? closeup;
    dispatchEvent(new Event("gamechange"));
  });
  turns = turn.catch(() => {});
  return turn;
}

/** A second click that comes before the answer to the first is dropped: it was meant for a decision that is over. */
function choose(choice) {
  const seen = table;
  return update(() => seen === table && { choices: [...game.choices, choice] });
}

export function drawGame() {
  const { view, decision, names, cards, hint } = table;
  const offered = new Set(decision?.options.map((option) => option.card?.id));
  const drawing = { view, names, cards, offered, selected, news: news(table.events), onCard, onLook: (card) => showCloseup(card.card) };
  const status = [`Turn ${view.turn}`, turnOf(names[view.active]), view.house && houseName(view.house), view.tide !== null && `tide high for ${names[view.tide]}`];
  fill(byId("board"), board(drawing, view.step ? status.filter(Boolean).join(" · ") : "Setup"), byId("prompt"));
  fill(byId("prompt"), decision ? prompt(decision, hint) : h("h2", {}, `${names[view.winner] ?? "Nobody"} won the game.`), byId("prompt"));
  for (const part of ["earlier", "latest"]) {
    const shown = byId(`story-${part}`);
    if (shown.textContent !== table[part].join("")) fill(shown, table[part].map((sentence) => h("p", {}, sentence)));
  }
  byId("story").scrollTop = byId("story").scrollHeight;
  byId("game-undo").disabled = table.undo === null;
  byId("game-hint").disabled = !decision?.options.length;
  byId("game-viewer").value = game.viewer ?? "";
  byId("game-viewer").hidden = byId("resolve").hidden = Boolean(game.bot);
  showCloseup(closeup);
}

const turnOf = (name) => (name === "You" ? "your turn" : `${name}’s turn`);

function showCloseup(id) {
  const face = table.cards[id] ?? Object.values(table.cards)[0];
  closeup = id;
  fill(byId("closeup"), face && picture(face));
}

/** A card that answers the decision is taken at once. For a move, its options are shown. */
function onCard(card) {
  const own = table.decision?.options.filter((option) => option.card?.id === card.id) ?? [];
  if (own.length === 1 && table.decision.kind !== "move") return choose(own[0].notation);
  selected = selected === card.id ? null : card.id;
  closeup = card.card;
  drawGame();
  if (own.length && selected !== null) byId("prompt").querySelector(".primary")?.focus();
}

function prompt({ kind, question, options }, hint) {
  const isMove = kind === "move";
  // Where there would be too many buttons, a card that is on the board is picked there.
  const picksOnBoard = isMove || (kind === "card" && options.length > MOST_BUTTONS);
  const shown = options.filter((option) => !picksOnBoard || !option.place || option.card.id === selected);
  const isTwin = (option) => shown.some((other) => other !== option && other.label === option.label);
  const answer = (option) => button(
    [option.label, isTwin(option) && option.place && h("small", {}, ` ${option.place}`), option.notation === hint && h("small.hint", {}, "hint")],
    () => choose(option.notation),
    { class: isMove && !option.card ? "" : "primary" },
  );
  const needsCard = shown.length < options.length && !shown.some((option) => option.card);
  return [
    h("h2", { "aria-live": "polite" }, question),
    needsCard && h("span.faint", {}, `Pick one of the lit cards${shown.length ? ", or" : "."}`),
    !options.length && h("span.faint", {}, "Change the view to see the options."),
    shown.map(answer),
    selected !== null && h("p.faint.gist", {}, table.cards[closeup]?.text),
  ];
}

/** For each card's id, a few words on what the latest move did to it. */
function news(events) {
  const byCard = new Map();
  const note = (card, text) => card && byCard.set(card.id, [...(byCard.get(card.id) ?? []), text].slice(-3));
  for (const { kind, card, other, amount, detail, cause } of events) {
    if (kind === "damage") note(card, `−${amount}${cause === "splash-attack" ? " splash" : ""}`);
    if (kind === "heal") note(card, `healed ${amount}`);
    if (kind === "make token") note(card, "new token");
    if (kind === "flip") note(card, `flipped ${detail}`);
    if (kind === "take control") note(card, "changed sides");
    if (kind === "move") note(card, "moved");
    if (kind === "swap") [card, other].forEach((one) => note(one, "swapped"));
  }
  return byCard;
}

async function saveScenario() {
  const name = h("input", { placeholder: "What it shows", maxlength: 200 });
  const advice = h("p", {}, "The file repeats these moves, and expects the position that they led to. Run it with keyforge-rules test, or with pytest.");
  if ((await ask("Save as scenario", [advice, h("label", {}, "Name", name)], ["Download", "Cancel"])) !== "Download") return;
  const { set, file, start, choices } = game;
  const title = name.value.trim() || "A recorded game";
  const { text } = await post("scenario/write", { set, file, start, choices, name: title });
  const fileName = `${title.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 60) ?? "game"}.keyforge.yaml`;
  download(fileName, text);
  notify(`Downloaded ${fileName}.`);
}
