// The set that is being edited. Every change is kept in the browser until it is saved or reverted.
//
// A source is where a set came from: "set/starter", "set/file/PATH" for a served file, or "set/own/NAME" for
// one that was opened or begun in the page.

import { call, workspace } from "../api.js";
import { forget, keep, keptKeys, recall } from "../storage.js";

const STARTER = "set/starter";
const SERVED = "set/file/";
const OWN = "set/own/";

/** `opened` is the served file as it was read, and `origins` has each card's number there. */
export const draft = { source: STARTER, set: { cards: [] }, origins: [], opened: null, changed: false, selected: 0 };

/** The number of the served file that the set came from, or null. */
export function servedNumber(source = draft.source) {
  const number = workspace.card_files.findIndex((path) => SERVED + path === source);
  return number < 0 ? null : number;
}

export const isOwn = () => draft.source !== STARTER && servedNumber() === null;

/** What a request needs, to have this set's cards. */
export const withSet = () => ({ set: draft.set, file: servedNumber() });

/** Pairs of a source and its name. Unsaved work on a file that is no longer served is among them. */
export function sources() {
  const all = new Set([...workspace.card_files.map((path) => SERVED + path), STARTER, ...keptKeys("set/").sort()]);
  const name = (source) => (source === STARTER ? "Starter cards" : source.split(/[/\\]/).pop());
  return [...all].map((source) => [source, name(source)]);
}

/** The source that was open last, if it is to be opened again. */
export function firstSource() {
  const [last, all] = [recall(`last set/${workspace.card_files}`), sources().map(([source]) => source)];
  return all.includes(last) ? last : all[0];
}

export function adopt(source, { set, content = null }, selected = 0) {
  Object.assign(draft, { source, set, opened: content, changed: false, origins: set.cards.map((_, place) => place) });
  draft.selected = Math.max(Math.min(selected, set.cards.length - 1), 0);
  keep(`last set/${workspace.card_files}`, source);
}

/** Take up a source, with any unsaved work on it. The result is the notes on its file. */
export async function open(source) {
  const kept = recall(source);
  if (kept) {
    adopt(source, kept);
    Object.assign(draft, kept);
    return [];
  }
  const number = servedNumber(source);
  const file = number === null ? { set: structuredClone(workspace.starter_set) } : await call("GET", `files/cards/${number}`);
  adopt(source === STARTER || number !== null ? source : STARTER, file, source === draft.source ? draft.selected : 0);
  return file.notes ?? [];
}

/** Take up a set that has no served file, under a name that no other has. */
export function openOwn(name, set) {
  let source = OWN + name;
  for (let number = 2; recall(source); number++) source = `${OWN}${name} (${number})`;
  adopt(source, { set });
  keep(source, draft);
}

/** To be called after any change to `draft.set`. */
export function noteChange() {
  draft.changed = true;
  keep(draft.source, draft);
}

export const dropChanges = () => forget(draft.source);

export function insertCard(place, card, origin = null) {
  draft.set.cards.splice(place, 0, card);
  draft.origins.splice(place, 0, origin);
  draft.selected = place;
  noteChange();
}

/** The result is what `insertCard` needs to put it back. */
export function removeCard(place) {
  const removed = [place, ...draft.set.cards.splice(place, 1), ...draft.origins.splice(place, 1)];
  draft.selected = Math.max(Math.min(place, draft.set.cards.length - 1), 0);
  noteChange();
  return removed;
}

/** A value that a file may give as a list or as one string, as a list. */
export const listed = (words) =>
  (Array.isArray(words) ? words : String(words ?? "").split(/[•·,;|/\n]/)).map((word) => String(word).trim()).filter(Boolean);
