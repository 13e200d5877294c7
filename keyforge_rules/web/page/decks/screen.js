// The Decks screen: a deck by house, with its totals, the cards that work together, and games.

import { houseName, workspace } from "../api.js";
import { withSet } from "../cards/draft.js";
import { acceptFiles, ask, button, byId, capitalized, fill, h, notify, options, picture } from "../dom.js";
import { clearJob, runJob } from "../jobs.js";
import { addDecks, deckChoices, deckDetails, deckText, firstWarnings, isBrought, removeDeck } from "./collection.js";
import { figures, match, rating } from "./results.js";

const MOST_TAGS = 10;
let selected = 0;

export function start() {
  byId("deck-open").onclick = () => byId("deck-file").click();
  acceptFiles(byId("deck-file"), byId("decks-screen"), add);
  byId("deck-read").onclick = async () => {
    await add(new File([byId("deck-text").value], "Pasted deck"));
    byId("deck-text").value = "";
  };
  const run = (title, work, showResult) =>
    runJob(byId("deck-result"), title, { ...withSet(), ...work, games: Number(byId("deck-games").value) }, showResult);
  byId("deck-rate").onclick = () => run("Rating", { kind: "rate", deck: deckText(selected) }, rating);
  byId("deck-match").onclick = () => run("Playing", { kind: "match", decks: [selected, byId("deck-rival").value].map(deckText) }, match);
}

export async function show() {
  const [decks, wanted] = [await deckChoices(), selected];
  const row = ([number, name]) => h("div.row", {},
    button(name, () => select(number), { key: `deck ${number}`, "aria-pressed": `${number === selected}` }),
    isBrought(number) && button("×", () => (removeDeck(number), select(0)), { class: "quiet", "aria-label": `Remove ${name}` }),
  );
  fill(byId("deck-list"), decks.map(row), byId("deck-text"));
  fill(byId("deck-rival"), options(decks.filter(([number]) => number !== selected)));
  try {
    const details = await deckDetails(selected);
    if (wanted !== selected) return;
    fill(byId("deck-cards"), contents(details));
    fill(byId("deck-figures"), [tags(details.deck.totals.tags), synergies(details)]);
  } catch (error) {
    fill(byId("deck-cards"), h("p.fault", { role: "alert" }, error.message));
    fill(byId("deck-figures"), []);
  }
}

function select(number) {
  selected = number;
  clearJob(byId("deck-result"));
  return show();
}

async function add(file) {
  const { first, errors } = await addDecks(file);
  if (errors.length) notify(errors.join("\n"), { error: true });
  await select(first);
}

const cardButton = (face) => button(face.name, () => ask(face.name, picture(face), ["Close"]), { class: "link", title: face.text });

function contents({ deck, cards }) {
  const { types, amber, power, armor } = deck.totals;
  const faults = new Set([
    ...[...firstWarnings(selected), ...deck.warnings].map((warning) => capitalized(warning.message)),
    ...deck.unsupported.map((id) => `${cards[id].name} cannot be played`),
  ]);
  const references = [deck.token, ...deck.references].filter(Boolean).map((id) => cards[id]);
  const houses = new Set([...deck.houses, ...deck.cards.map((copy) => copy.house)]);
  return [
    h("h2.title", {}, deck.name, deck.set && h("small", {}, ` ${deck.set}`)),
    h("ul.remarks", {}, [...faults].map((fault) => h("li.warning", {}, fault))),
    figures([...Object.entries(types).map(([type, count]) => [count, count === 1 ? type : `${type}s`]), [amber, "bonus æmber"], [power, "power"], [armor, "armor"]]),
    h("div.pods", {}, [...houses].map((house) => pod(house, deck.cards.filter((copy) => copy.house === house), cards))),
    references.map((face) => h("p.faint", {}, `${capitalized(face.type)}: `, cardButton(face))),
  ];
}

function pod(house, copies, cards) {
  const alike = Map.groupBy(copies, (copy) => `${copy.id} ${copy.icons}`);
  const line = ([{ id, icons }, ...more]) => h("li", {},
    h("span.faint", {}, `${more.length + 1}×`),
    cardButton(cards[id]),
    icons.length > 0 && h("small.icons", {}, `+ ${icons.join(", ")}`),
    h("span.spacer"),
    h("small", {}, cards[id].power === null ? cards[id].type : `${cards[id].power} power`),
  );
  const color = workspace.houses.find((one) => one.id === house)?.color ?? cards[copies[0]?.id]?.color;
  return h("section", { "--house": color }, h("h3", {}, houseName(house), h("span", {}, copies.length)), h("ul", {}, [...alike.values()].map(line)));
}

function tags(totals) {
  const sorted = Object.entries(totals).sort(([, one], [, other]) => other.cards - one.cards);
  const bars = (entries) => h("div.bars", {}, entries.map(([kind, { cards, amount }]) => [
    h("span", {}, capitalized(kind.replace("amber", "æmber"))),
    h("i", { "--share": `${(100 * cards) / sorted[0][1].cards}%` }),
    h("span", {}, cards, amount > 0 && h("small", {}, ` (${amount} in all)`)),
  ]));
  const rest = sorted.slice(MOST_TAGS);
  return h("section.panel", {},
    h("h2", {}, "What its cards do"),
    bars(sorted.slice(0, MOST_TAGS)),
    rest.length > 0 && h("details", {}, h("summary", {}, `${rest.length} more`), bars(rest)),
  );
}

function synergies({ deck, cards }) {
  const names = (ids) => ids.map((id, place) => [place > 0 && ", ", cardButton(cards[id])]);
  const entry = ({ kind, about, rewarding, supplying }) => [
    h("h3", {}, kind === "rewards house" ? houseName(about) : (about ?? kind.replace("rewards ", ""))),
    h("p", {}, h("span.faint", {}, "Asked for by: "), names(rewarding)),
    h("p", {}, h("span.faint", {}, "Supplied by: "), kind === "rewards house" ? "that house’s cards" : names(supplying)),
  ];
  return h("section.panel.synergies", {},
    h("h2", {}, "Cards that work together"),
    deck.synergies.length ? deck.synergies.map(entry) : h("p.faint", {}, "None of its cards asks for another."),
  );
}
