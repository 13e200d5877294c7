// The decks that the page knows: the starter decks, and then those that the user brought, which are kept.

import { post, upload, workspace } from "../api.js";
import { withSet } from "../cards/draft.js";
import { keep, recall } from "../storage.js";

const brought = recall("decks") ?? []; // each {name, text}
let starters;

const all = () => [...starters, ...brought];
const read = async (file, cards) => post("decks", { ...cards, ...(await upload(file)) });
const readText = async (text, cards) => (await read(new File([text], "the deck"), cards)).decks[0];

/** Pairs of a deck's number and its name. */
export async function deckChoices() {
  starters ??= await Promise.all(workspace.starter_decks.map(async (text) => ({ name: (await readText(text)).deck.name, text })));
  return all().map(({ name }, number) => [number, name]);
}

export const deckText = (number) => all()[number].text;

/** The deck with its totals and its cards, as they are with the set that is being edited. */
export const deckDetails = (number) => readText(deckText(number), withSet());

export const isBrought = (number) => number >= starters.length;

/** Add the decks of a file. The result is the number of the first, and why any were left out. */
export async function addDecks(file) {
  const { decks, errors } = await read(file, withSet());
  const first = all().length;
  brought.push(...decks.map(({ deck, text }) => ({ name: deck.name, text, warnings: deck.warnings })));
  keep("decks", brought);
  return { first, errors };
}

/** What the deck's own file left in doubt. Its text in our format no longer shows that. */
export const firstWarnings = (number) => all()[number].warnings ?? [];

export function removeDeck(number) {
  brought.splice(number - starters.length, 1);
  keep("decks", brought);
}
