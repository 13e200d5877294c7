// Opening a scenario, and stepping through it.

import { call, post, workspace } from "../api.js";
import { withSet } from "../cards/draft.js";
import { ask, button, byId, fill, h, options } from "../dom.js";
import { currentGame, update } from "./game.js";

export async function pickScenarioFile() {
  const served = h("select", {}, options(workspace.scenario_files.map((name, number) => [number, name])));
  const own = h("input", { type: "file", accept: ".yaml,.yml" });
  const fields = [h("label", {}, "A file of the workbench", served), h("label", {}, "Or one of your own", own)];
  if ((await ask("Open a scenario", fields, ["Open", "Cancel"])) !== "Open") return;
  const [file] = own.files;
  await openScenario(file ? await textOf(file) : (await call("GET", `files/scenarios/${served.value}`)).text, 0);
}

async function textOf(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16" : "utf-8").decode(bytes);
}

async function openScenario(text, number) {
  const cards = structuredClone(withSet());
  const walk = await post("scenario/read", { ...cards, text, number });
  // One that cannot be read has no game, but the others of its file are still to be had.
  const start = walk.choices ? { kind: "scenario", text, number } : { kind: "position" };
  await update(() => ({ ...cards, start, choices: [], viewer: null, bot: null, walk: { ...walk, choices: walk.choices ?? [], text, number } }));
}

export function drawScenarioBar() {
  const { walk, choices } = currentGame();
  byId("scenario-bar").hidden = !walk;
  if (!walk) return;
  const isOnTrack = choices.every((choice, place) => JSON.stringify(choice) === JSON.stringify(walk.choices[place]));
  const [done, total] = [choices.length, walk.choices.length];
  const go = (label, stepsOf, disabled) =>
    button(label, () => update(() => ({ choices: walk.choices.slice(0, Math.max(stepsOf(currentGame().choices.length), 0)) })), { key: label, disabled });
  const names = h("select",
    { value: `${walk.number}`, key: "scenario", "aria-label": "Scenario", onchange: (event) => openScenario(walk.text, Number(event.target.value)) },
    options(walk.names.map((name, number) => [number, name])),
  );
  fill(byId("scenario-bar"), [
    h("div.row", {},
      names,
      h(`span.status.${walk.failure ? "invalid" : "ok"}`, {}, walk.failure ? "It fails." : "It passes."),
      h("span.spacer"),
      h("span.faint", {}, isOnTrack ? `Step ${done} of ${total}` : "You have left its moves"),
      go("To the start", () => 0, !done),
      go("Back", (now) => now - 1, !done || !isOnTrack),
      go("Next", (now) => now + 1, done === total || !isOnTrack),
      go("To the end", () => total, isOnTrack && done === total),
    ),
    walk.failure && h("pre.fault", {}, walk.failure.split("\n\nEvents:")[0]),
  ], names);
}
