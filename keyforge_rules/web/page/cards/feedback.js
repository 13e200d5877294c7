// What the checker says of the card that is being typed.

import { button, byId, capitalized, fill, h, picture } from "../dom.js";

const STATUS = { ok: "It plays.", unsupported: "It is understood, but cannot be played.", invalid: "It cannot be played yet." };

/** `text` is the one that was checked, and `replaceText` puts another in its place. */
export function showFeedback(feedback, text, replaceText) {
  const { card, status, diagnostics, canonical, formatted, references, choices } = feedback;
  showStatus(status, STATUS[status]);
  fill(byId("card-picture"), picture(card));
  underline(text, diagnostics);
  for (const input of byId("card-facts").querySelectorAll("[name]")) {
    input.ariaInvalid = diagnostics.some((one) => one.fact === input.name && one.severity === "error") ? "true" : null;
  }
  const words = (one) => one.trim().split(/\s+/).join(" ");
  const isNew = formatted && words(formatted) !== words(text);
  const meanings = [
    ...references.map(([word, meaning]) => h("li", {}, h("q", {}, word), " refers to ", h("q", {}, meaning))),
    ...choices.map(([what, who]) => h("li", {}, `${capitalized(what.replace(/ \(#\d+\)/, ""))}: chosen by ${who}`)),
  ];
  fill(byId("card-feedback"), [
    h("ul.remarks", {}, diagnostics.map((one) => remark(one, replaceText))),
    canonical && h("section.wording", {},
      h("div.row", {}, h("h3", {}, "Official wording"), h("span.spacer"), isNew && button("Use this wording", () => replaceText(formatted))),
      h("p", {}, formatted ?? canonical),
    ),
    meanings.length > 0 && h("section.meanings", {}, h("h3", {}, "How it is read"), h("ul", {}, meanings)),
  ], byId("card-text"));
}

/** For when the card could not be checked at all. */
export function showFailure(message) {
  showStatus("invalid", message);
  fill(byId("card-feedback"), []);
}

function showStatus(status, message) {
  Object.assign(byId("card-status"), { className: `status ${status}`, textContent: message });
}

function remark({ severity, code, message, suggestion, fixed_text: fixed }, replaceText) {
  const label = suggestion ? `Write “${suggestion.trim()}”` : "Remove it";
  return h(`li.${severity}`, {},
    h("p", {}, message, " ", h("small", {}, `${severity}: ${code}`)),
    fixed !== null && button(label, () => replaceText(fixed)),
  );
}

/** Copy the text to the layer behind the box, which gives the box its height, and mark the faults there. */
export function underline(text, diagnostics = []) {
  const letters = Array.from(text); // the server counts characters, not UTF-16 units
  const faults = diagnostics.filter((one) => one.fact === "text");
  const runs = [];
  for (const [place, letter] of letters.entries()) {
    // A fault that has no width, such as a missing word, marks the letter before it.
    const fault = faults.find(({ start, end }) => place < end && place >= Math.min(start, end - 1));
    if (runs.length && runs.at(-1).fault === fault) runs.at(-1).text += letter;
    else runs.push({ fault, text: letter });
  }
  fill(byId("card-marks"), [runs.map((run) => (run.fault ? h(`mark.${run.fault.severity}`, {}, run.text) : run.text)), "\u200b"]);
}
