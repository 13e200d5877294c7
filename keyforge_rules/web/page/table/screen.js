// The Table screen, which is either laying out a position or playing a game.

import { withSet } from "../cards/draft.js";
import { deckChoices, deckText } from "../decks/collection.js";
import { ask, byId, h, options } from "../dom.js";
import { keep, recall } from "../storage.js";
import { currentGame, drawGame, startGame, update } from "./game.js";
import { gameStart, setPosition, showLayout, startLayout } from "./layout.js";
import { drawScenarioBar, pickScenarioFile } from "./scenarios.js";

const BOTS = [["heuristic", "Steady"], ["search", "Strong, and slower"], ["random", "Random"]];

export function start() {
  startLayout(play);
  startGame();
  byId("table-layout").onclick = layOut;
  byId("table-scenario").onclick = pickScenarioFile;
  byId("table-bot").onclick = playBot;
  byId("table-resume").onclick = () => update(() => ({}));
  addEventListener("gamechange", () => {
    setPlaying(true);
    drawScenarioBar();
    drawGame();
  });
}

export async function show() {
  if (!(recall("playing") && currentGame())) return layOut();
  await update(() => ({})).catch(async (error) => {
    await layOut();
    throw error;
  });
}

/** Play a card among starter cards: one copy in hand and, if it can be, another ready to use. */
export async function tryOnTable({ id, type, house }) {
  const own = (card) => ({ card, house: house || "brobnar" });
  const theirs = (...cards) => cards.map((card) => ({ card }));
  const A = { token: "seedling", amber: 2, battleline: [own("gate-leaner"), own("burr-hog")], hand: [own("rolling-boulder")], deck: theirs("bell-ringer", "lab-mop") };
  const B = { token: "errand-runner", amber: 4, battleline: theirs("horse-trader", "errand-runner", "tenured-automaton"), artifacts: theirs("supper-gong"), hand: theirs("buyout", "patent-clerk") };
  if (type === "token creature") A.token = id;
  if (type.endsWith("creature")) A.battleline.splice(1, 0, own(id));
  if (type === "artifact") A.artifacts = [own(id)];
  if (["creature", "action", "artifact", "upgrade"].includes(type)) A.hand.unshift(own(id));
  else if (type !== "token creature") A.references = type === "prophecy" ? theirs(id, id) : theirs(id);
  setPosition({ A, B, house: own(id).house });
  await play(gameStart());
  location.hash = "table";
}

function setPlaying(isPlaying) {
  keep("playing", isPlaying);
  for (const id of ["game-tools", "game-side", "prompt", "scenario-bar"]) byId(id).hidden = !isPlaying;
  for (const id of ["layout-tools", "layout-side"]) byId(id).hidden = isPlaying;
  byId("table-layout").hidden = !isPlaying;
  byId("table-resume").hidden = isPlaying || !currentGame();
}

function layOut() {
  setPlaying(false);
  return showLayout();
}

async function play(start, bot = null) {
  await update(() => ({ ...structuredClone(withSet()), start, choices: [], bot, viewer: bot && 0, walk: null }));
  byId("prompt").focus({ preventScroll: true });
}

async function playBot() {
  const decks = await deckChoices();
  const [mine, theirs] = ["0", "1"].map((value) => h("select", { value }, options(decks)));
  const bot = h("select", {}, options(BOTS));
  const seed = h("input", { type: "number", value: Math.floor(Math.random() * 100_000) });
  const fields = [["Your deck", mine], ["The bot’s deck", theirs], ["The bot", bot], ["Seed", seed]];
  if ((await ask("Play a bot", fields.map((field) => h("label", {}, field)), ["Start", "Cancel"])) !== "Start") return;
  await play({ kind: "decks", decks: [deckText(mine.value), deckText(theirs.value)], seed: Math.trunc(seed.value) }, bot.value);
}
