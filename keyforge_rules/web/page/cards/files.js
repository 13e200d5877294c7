// The set's toolbar: opening, saving, downloading and printing.

import { call, post, upload } from "../api.js";
import { acceptFiles, ask, byId, counted, download, fill, h, notify, options, svgAddress } from "../dom.js";
import { onChangeElsewhere } from "../storage.js";
import * as drafts from "./draft.js";
import { draft } from "./draft.js";

let showSet;

/** `onOpen` is called whenever the set is replaced by another. */
export async function startFiles(onOpen) {
  showSet = onOpen;
  byId("set-source").onchange = (event) => open(event.target.value).finally(showFileState);
  byId("set-new").onclick = begin;
  byId("set-open").onclick = () => byId("set-file").click();
  byId("set-revert").onclick = revert;
  byId("set-save").onclick = save;
  byId("set-download").onclick = downloadSet;
  byId("set-print").onclick = print;
  acceptFiles(byId("set-file"), byId("cards-screen"), openFile);
  onChangeElsewhere((key) => key === draft.source && open(key));
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key !== "s" || byId("cards-screen").hidden) return;
    event.preventDefault();
    (drafts.servedNumber() === null ? downloadSet : save)();
  });
  await open(drafts.firstSource()).catch((error) => (notify(error.message, { error: true }), open("set/starter")));
}

export function showFileState() {
  const isServed = drafts.servedNumber() !== null;
  fill(byId("set-source"), options(drafts.sources()));
  byId("set-source").value = draft.source;
  byId("set-save").hidden = !isServed;
  byId("set-download").classList.toggle("primary", !isServed);
  byId("set-revert").textContent = drafts.isOwn() ? "Close set" : "Revert";
  byId("set-revert").disabled = !draft.changed && drafts.servedNumber() === null && !drafts.isOwn();
  const unsaved = isServed ? "Unsaved changes" : "Changes are kept in this browser";
  byId("set-state").textContent = draft.changed ? unsaved : isServed ? "Saved" : "";
}

async function open(source) {
  tell(await drafts.open(source));
  showSet();
}

async function openFile(file) {
  const { set, notes } = await post("set/read", await upload(file));
  drafts.openOwn(file.name, set);
  tell(notes);
  showSet();
}

function tell(notes) {
  const more = notes.length > 5 ? [`…and ${notes.length - 5} more, which \`keyforge-rules check\` lists.`] : [];
  if (notes.length) notify([...notes.slice(0, 5), ...more].join("\n"), { error: true });
}

function begin() {
  drafts.openOwn("My set", { name: "My set", cards: [{ name: "New card", house: "Brobnar", power: 3 }] });
  showSet();
  byId("card-facts").querySelector("[name=name]").select();
}

async function revert() {
  const warning = h("p", {}, "Changes that you have not saved or downloaded will be lost.");
  if (draft.changed && (await ask("Drop your changes?", warning, ["Keep them", "Drop them"])) !== "Drop them") return;
  drafts.dropChanges();
  await open(drafts.isOwn() ? drafts.firstSource() : draft.source);
}

async function save() {
  if (byId("set-save").ariaBusy) return;
  byId("set-save").ariaBusy = "true";
  const { source, opened } = draft;
  const cards = [...draft.set.cards];
  const sent = structuredClone({ set: draft.set, origins: draft.origins, opened });
  const put = (overwrite) => call("PUT", `files/cards/${drafts.servedNumber(source)}`, { ...sent, overwrite });
  try {
    const saved = await put(false).catch(async (error) => {
      if (error.status !== 409) throw error;
      const advice = h("p", {}, `${error.message} Overwriting it would lose what was changed there.`);
      const answer = await ask("The file has changed", advice, ["Cancel", "Download mine", "Overwrite it"]);
      if (answer === "Download mine") await downloadSet();
      return answer === "Overwrite it" && put(true);
    });
    if (saved && source === draft.source) noteSaved(saved, sent.set, cards);
  } finally {
    byId("set-save").ariaBusy = null;
  }
}

/** `cards` are those that went into the file. Whatever was typed while it was being saved is still unsaved. */
function noteSaved(saved, sentSet, cards) {
  if (JSON.stringify(sentSet) === JSON.stringify(draft.set)) {
    drafts.dropChanges();
    drafts.adopt(draft.source, saved, draft.selected);
  } else {
    draft.opened = saved.content;
    draft.origins = draft.set.cards.map((card) => (cards.includes(card) ? cards.indexOf(card) : null));
    drafts.noteChange();
  }
  showSet();
}

async function downloadSet() {
  const { text } = await post("set/write", { set: draft.set });
  download(`${draft.set.code || draft.set.name || "cards"}.yaml`, text);
}

async function print() {
  const paper = h("select", {}, options([["a4", "A4"], ["letter", "US Letter"]]));
  const advice = `${counted(draft.set.cards.length, "card")}, nine to a page at 63 by 88 mm. Print at 100%, not fitted to the page.`;
  if ((await ask("Print proxies", [h("p", {}, advice), h("label", {}, "Paper", paper)], ["Print", "Cancel"])) !== "Print") return;
  const sheets = await post("proxies", { set: draft.set, paper: paper.value });
  const pictures = sheets.map((sheet) => h(`img.${paper.value}`, { src: svgAddress(sheet), alt: "A sheet of proxies" }));
  fill(byId("sheets"), pictures);
  await Promise.all(pictures.map((one) => one.decode()));
  window.print();
}
