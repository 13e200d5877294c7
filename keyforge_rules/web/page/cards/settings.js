// The dialog for the set's name, and its own houses, keywords and labels.

import { post } from "../api.js";
import { ask, button, fill, h } from "../dom.js";
import { draft, listed, noteChange, withSet } from "./draft.js";

const DEFINED = {
  keywords: { noun: "keyword", meaning: "text", examples: ["Echo", "After Reap: Draw X cards."] },
  labels: { noun: "label", meaning: "trigger", examples: ["Encore", "After you play an action card"] },
};

/** Edits take effect as they are typed. The promise is settled when the dialog closes. */
export function editSettings() {
  const fault = h("p.fault", { role: "status" });
  let timer;

  function change(key, value) {
    if (value.length) draft.set[key] = value;
    else delete draft.set[key];
    noteChange();
    clearTimeout(timer);
    timer = setTimeout(check, 250);
  }

  async function check() {
    const asked = timer;
    const message = await post("check", { ...withSet(), cards: [] }).then(() => "", (error) => error.message);
    if (asked === timer) fault.textContent = message;
  }

  const field = (label, value, oninput, placeholder) => h("label", {}, label, h("input", { value, oninput, placeholder }));
  check();
  return ask("Keywords and houses", [
    field("Name of the set", draft.set.name, (event) => change("name", event.target.value)),
    field("Its own houses", listed(draft.set.houses).join(", "), (event) => change("houses", listed(event.target.value)), "Deep Choir, Tinkers"),
    Object.keys(DEFINED).map((key) => definitions(key, change)),
    fault,
  ], ["Done"]);
}

function definitions(key, change) {
  const { noun, meaning, examples } = DEFINED[key];
  const entries = [...(draft.set[key] ?? [])];
  const rows = h("div.definitions");
  const store = () => change(key, entries.filter((entry) => entry.name || entry[meaning]));

  function row(entry, place) {
    const input = (fact, placeholder) => h("input", {
      value: entry[fact],
      placeholder,
      "aria-label": `The ${fact} of ${noun} ${place + 1}`,
      oninput: (event) => ((entry[fact] = event.target.value), store()),
    });
    const remove = () => (entries.splice(place, 1), store(), show());
    return [input("name", examples[0]), input(meaning, examples[1]), button("×", remove, { "aria-label": `Remove ${noun} ${place + 1}` })];
  }

  const show = () => fill(rows, entries.map(row), add);
  const add = button(`Add a ${noun}`, () => {
    entries.push({ name: "", [meaning]: "" });
    show();
    rows.querySelector("input:nth-last-of-type(2)").focus();
  });
  show();
  return h("section", {}, h("h3", {}, `Its own ${key}`), rows, add);
}
