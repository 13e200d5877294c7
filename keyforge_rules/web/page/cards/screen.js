// The Cards screen: the list of the set, and the form for one card.

import { post, workspace } from "../api.js";
import { byId, capitalized, counted, fill, h, notify, options } from "../dom.js";
import { tryOnTable } from "../table/screen.js";
import { closeComparison, compare } from "./comparison.js";
import { draft, insertCard, listed, noteChange, removeCard, withSet } from "./draft.js";
import { showFailure, showFeedback, underline } from "./feedback.js";
import { showFileState, startFiles } from "./files.js";
import { editSettings } from "./settings.js";

const PAUSE_MS = 50; // after a key, before the card is checked
const BATCH = 20;
const NUMBERS = ["power", "armor", "amber"];
const STATES = { ok: "plays", warned: "has warnings", unsupported: "is unsupported", invalid: "is invalid" };

const verdicts = new WeakMap(); // by card of the set, its latest feedback
const selected = () => draft.set.cards[draft.selected];
const input = (fact) => byId("card-facts").querySelector(`[name=${fact}]`);
let timer;
let edits = 0; // an answer is out of date if this has gone up since it was asked for
let checking = Promise.resolve();
let sweeps = 0;

export async function start() {
  byId("card-facts").addEventListener("input", (event) => edit(event.target));
  byId("card-facts").addEventListener("change", (event) => event.target.name !== "text" && checkAll());
  byId("card-filter").oninput = showList;
  byId("card-list").onkeydown = moveInList;
  byId("card-add").onclick = () => add({ name: "New card", house: selected()?.house ?? "Brobnar", power: 3 });
  byId("card-copy").onclick = () => add({ ...structuredClone(selected()), id: undefined });
  byId("card-delete").onclick = remove;
  byId("card-try").onclick = async () => tryOnTable(await playableCard());
  byId("card-compare").onclick = async () => compare(await playableCard());
  byId("set-settings").onclick = () => editSettings().then(showSet);
  await startFiles(showSet);
}

function showSet() {
  showFileState();
  select(draft.selected);
  checkAll();
}

function select(place) {
  draft.selected = place;
  closeComparison();
  showList();
  byId("card-editor").hidden = byId("card-stage").hidden = !selected();
  if (!selected()) return;
  showForm(selected());
  checkSoon();
}

function showList() {
  const [list, wanted] = [byId("card-list"), byId("card-filter").value.toLowerCase()];
  const row = (card, place) => {
    if (!`${card.name} ${card.house} ${card.text}`.toLowerCase().includes(wanted)) return null;
    const verdict = verdicts.get(card);
    const state = verdict?.status === "ok" && verdict.diagnostics.length ? "warned" : verdict?.status;
    return h("div",
      { id: `card-${place}`, role: "option", "aria-selected": `${place === draft.selected}`, "--house": verdict?.card.color, onclick: () => select(place) },
      h("span", {}, String(card.name || "(no name)")),
      state && h(`i.${state}`, { role: "img", "aria-label": STATES[state], title: `It ${STATES[state]}` }),
    );
  };
  fill(list, draft.set.cards.map(row));
  const faulty = draft.set.cards.filter((card) => (verdicts.get(card)?.status ?? "ok") !== "ok").length;
  byId("card-count").textContent = counted(draft.set.cards.length, "card") + (faulty ? `, ${faulty} to mend` : "");
  const current = `card-${draft.selected}`;
  if (list.getAttribute("aria-activedescendant") === current) return;
  list.setAttribute("aria-activedescendant", current);
  const top = byId(current)?.offsetTop ?? 0;
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + 34 - list.clientHeight));
}

function moveInList(event) {
  const rows = [...byId("card-list").children];
  const at = rows.findIndex((row) => row.ariaSelected === "true");
  const row = rows[{ ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: rows.length - 1 }[event.key]];
  if (!row && event.key !== "Enter") return;
  event.preventDefault();
  if (row) row.click();
  else input("text").focus();
}

function showForm(card) {
  const houses = new Set([...listed(draft.set.houses), ...workspace.houses.map((house) => house.name)]);
  offer("house", card.house, [["", "None"], ...[...houses].map((house) => [house, house])]);
  offer("type", card.type ?? "creature", workspace.types.map((type) => [type, capitalized(type)]));
  for (const fact of ["name", "text", ...NUMBERS]) input(fact).value = card[fact] ?? "";
  input("traits").value = listed(card.traits).join(", ");
  underline(input("text").value);
  showStats();
}

/** Fill a select, and choose the value however it is spelt. One that it lacks is added. */
function offer(fact, value, pairs) {
  const letters = (word) => String(word ?? "").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const known = pairs.find(([each]) => letters(each) === letters(value));
  fill(input(fact), options(known ? pairs : [...pairs, [value, String(value)]]));
  input(fact).value = known ? known[0] : value;
}

/** Only a creature has power and armor. A wrong value stays open, so that it can be taken out. */
function showStats() {
  for (const fact of ["power", "armor"]) {
    input(fact).disabled = !input("type").value.endsWith("creature") && !input(fact).value;
  }
}

function edit({ name: fact, value }) {
  const card = selected();
  if (!value.trim() && fact !== "name") delete card[fact];
  else if (fact === "traits") card.traits = listed(value);
  else card[fact] = NUMBERS.includes(fact) && /^\d+$/.test(value) ? Number(value) : value;
  if (fact === "type" && !value.endsWith("creature")) {
    delete card.power;
    delete card.armor;
    showForm(card);
  }
  if (fact === "power") card.type ??= input("type").value; // with no power, its type would be in doubt
  if (fact === "text") underline(value);
  showStats();
  noteChange();
  showFileState();
  checkSoon();
}

/** Through the browser's own editing, so that Ctrl-Z takes it back. */
function replaceText(text) {
  if (byId("card-feedback").ariaBusy) return; // it was offered for a text that has changed since
  input("text").focus();
  input("text").select();
  document.execCommand("insertText", false, text);
}

function checkSoon() {
  edits += 1;
  byId("card-feedback").ariaBusy = "true";
  clearTimeout(timer);
  const asked = edits;
  // One at a time, so that fast typing cannot pile up work on the server.
  timer = setTimeout(() => (checking = checking.then(() => asked === edits && checkSelected())), PAUSE_MS);
}

async function checkSelected() {
  const [asked, card] = [edits, selected()];
  if (!card) return;
  try {
    const [feedback] = await post("check", { ...withSet(), cards: [draft.selected] });
    if (asked !== edits) return;
    verdicts.set(card, feedback);
    showFeedback(feedback, input("text").value, replaceText);
    showList();
  } catch (error) {
    if (asked !== edits) return;
    showFailure(error.message);
  }
  byId("card-feedback").ariaBusy = null;
}

/** Mark each card in the list, a few at a time, so that typing is answered in between. */
async function checkAll() {
  const sweep = ++sweeps;
  for (let first = 0; first < draft.set.cards.length && sweep === sweeps; first += BATCH) {
    const cards = draft.set.cards.slice(first, first + BATCH);
    const request = { ...withSet(), cards: cards.map((_, place) => first + place) };
    const answers = await post("check", request).catch(() => null); // the selected card's check tells why
    if (!answers) return;
    for (const [place, feedback] of answers.entries()) {
      if (cards[place] !== selected()) verdicts.set(cards[place], feedback);
    }
    showList();
  }
}

async function playableCard() {
  const [{ card, status, diagnostics }] = await post("check", { ...withSet(), cards: [draft.selected] });
  if (status !== "ok") throw new Error(`${card.name} cannot be played yet. ${diagnostics[0].message}`);
  return card;
}

function add(card) {
  const stem = card.name;
  for (let number = 2; draft.set.cards.some((other) => other.name === card.name); number++) card.name = `${stem} ${number}`;
  byId("card-filter").value = "";
  insertCard(draft.set.cards.length, card);
  showSet();
  input("name").focus();
  input("name").select();
}

function remove() {
  const [{ set }, { name }] = [draft, selected()];
  const [place, card, origin] = removeCard(draft.selected);
  const undo = () => {
    if (draft.set === set) insertCard(place, card, origin);
    else insertCard(draft.set.cards.length, card); // the set has been saved since
    showSet();
  };
  showSet();
  notify(`${name} is deleted.`, { action: { label: "Undo", run: undo } });
}
