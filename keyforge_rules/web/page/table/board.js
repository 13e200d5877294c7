// Draws a view of a game: both sides, with each card as a tile that can be clicked.

import { houseName } from "../api.js";
import { counted, h, svgAddress } from "../dom.js";

const KEYS = 3;
const STATES = ["exhausted", "stunned", "enraged", "warded", "activated"];
const PILES = { deck: "Deck", discard: "Discard", archives: "Archives", purged: "Purged" };
const openPiles = new Set();

/**
 * `table` has the `view`, the players' `names`, the `cards` by id, and `onCard` to call on a click. It may have
 * the ids of the cards `offered`, the one `selected`, `news` by id, `onLook`, and `pool` to draw a player's pool.
 */
export function board(table, status) {
  const [far, near] = table.view.player === 1 ? [0, 1] : [1, 0];
  return [side(table, far, "far"), h("p.status-line", {}, h("span", {}, status)), side(table, near, "near")];
}

function side(table, player, seat) {
  const { view, names } = table;
  const own = view.sides[player];
  const whose = names[player] === "You" ? "Your" : `${names[player]}’s`;
  const row = (title, cards, kind) =>
    h(`div.cards.${kind}`, { role: "group", "aria-label": `${whose} ${title}`, "data-title": title }, cards.map((card) => tile(table, card, kind === "battleline")));
  const pile = ([key, title]) => {
    const [id, seen] = [`${player} ${key}`, own[key].filter(Boolean)];
    const label = `${title} ${own[key].length}`;
    if (!seen.length) return (own[key].length > 0 || key === "deck") && h("span.faint", {}, label);
    const open = openPiles.has(id) || table.opensPiles || seen.some((card) => table.offered?.has(card.id));
    const onclick = (event) => openPiles[event.target.parentNode.open ? "delete" : "add"](id);
    return h("details", { open }, h("summary", { onclick }, label), row(key, seen, "small"));
  };
  const others = [...own.references, ...own.artifacts];
  const rows = [
    h("div.seat", {},
      h("h2", {}, names[player]),
      (table.pool ?? pool)(own, player),
      h("span.faint.houses", {}, own.houses.map(houseName).join(" · ")),
      own.token && h("span.faint", {}, `Token: ${table.cards[own.token]?.name ?? own.token}`),
      Object.entries(PILES).map(pile),
    ),
    h("div.behind", {}, own.hand.length > 0 && row("hand", own.hand, "small"), others.length > 0 && row("artifacts", others, "small")),
    row("battleline", own.battleline, "battleline"),
  ];
  const isActive = view.active === player ? "active" : "";
  return h(`section.side.${seat}.${isActive}`, { "aria-label": `${whose} side` }, seat === "far" ? rows : rows.reverse());
}

function pool({ amber, keys, key_cost: cost, keys_to_win: needed = KEYS, chains }) {
  const slots = Array.from({ length: Math.max(needed, keys.length) }, (_, place) => h(`i.key.${keys[place] ?? ""}`));
  return [
    h("span.pool", {}, h("b", {}, amber), " æmber"),
    h("span.keys", { role: "img", "aria-label": counted(keys.length, "key") }, slots),
    h("span", {}, `Key cost ${cost}`),
    amber >= cost && keys.length < needed && h("b.check", {}, "Check!"),
    chains > 0 && h("span", {}, counted(chains, "chain")),
  ];
}

function tile(table, card, withArt) {
  if (!card) return h("span.back", { role: "img", "aria-label": "A hidden card" });
  const face = table.cards[card.card];
  const isCreature = card.type.endsWith("creature");
  const note = (kind, text) => h(`span.note.${kind}`, {}, text);
  const kinds = [card.token && "token", card.exhausted && "exhausted", table.offered?.has(card.id) && "offered"];
  const body = h(["button.tile", ...kinds.filter(Boolean)].join("."), clickable(table, card),
    h("b.name", {}, card.name),
    withArt && face && h("span.art", {}, h("img", { src: svgAddress(face.svg), alt: "" })),
    h("span.stats", {},
      isCreature && stat("power", card.power ?? "X"),
      card.armor > 0 && stat("armor", card.armor),
      !isCreature && h("small", {}, card.type),
      h("span.spacer"),
      card.damage > 0 && stat("damage", card.damage),
      card.amber > 0 && stat("æmber", card.amber),
    ),
    h("span.notes", {},
      card.token && note("token", card.hidden ? `token, over ${table.cards[card.hidden]?.name ?? card.hidden}` : "token"),
      card.owner !== card.controller && note("foreign", `owner: ${table.names[card.owner]}`),
      Object.entries(card.keywords).map(([word, value]) => note(word === "splash-attack" ? "splash" : "", value ? `${word} ${value}` : word)),
      Object.entries(card.counters).map(([kind, count]) => count > 0 && note("", kind === "power" ? `+${count} power` : `${count} ${kind}`)),
      STATES.map((state) => card[state] && note("state", state)),
      card.under.includes(null) && note("", `${counted(card.under.filter((one) => !one).length, "card")} under`),
    ),
  );
  const attached = (prefix) => (one) => one &&
    h(`button.attached.${table.offered?.has(one.id) ? "offered" : ""}`, clickable(table, one), `${prefix} ${one.name}`);
  const news = table.news?.get(card.id);
  return h("div.slot", {},
    news && h("span.news", {}, news.map((text) => h("span", {}, text))),
    body,
    card.upgrades.map(attached("+")),
    card.grafted.map(attached("graft:")),
    card.under.map(attached("under:")),
  );
}

const stat = (kind, value) => h(`span.stat.${kind.replace("æ", "a")}`, { title: `${value} ${kind}` }, value, h("span.unseen", {}, ` ${kind}`));

function clickable(table, card) {
  const look = () => table.onLook?.(card);
  return {
    key: `card ${card.id}`,
    "--house": table.cards[card.card]?.color,
    "aria-pressed": `${table.selected === card.id}`,
    onclick: () => table.onCard(card),
    onmouseenter: look,
    onfocus: look,
  };
}
