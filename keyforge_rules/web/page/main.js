// Starts the three screens, and shows the one that the address names.

import { call, workspace } from "./api.js";
import * as cards from "./cards/screen.js";
import * as decks from "./decks/screen.js";
import { byId, notify } from "./dom.js";
import * as table from "./table/screen.js";

const screens = { cards, table, decks };

function show() {
  const wanted = location.hash.slice(1);
  const shown = Object.hasOwn(screens, wanted) ? wanted : "cards";
  for (const name of Object.keys(screens)) {
    byId(`${name}-screen`).hidden = name !== shown;
    document.querySelector(`nav a[href="#${name}"]`).ariaCurrent = name === shown ? "page" : null;
  }
  return screens[shown].show?.();
}

// No handler catches what it cannot mend: every failure ends here, as a message.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  notify(event.reason.message, { error: true });
});
addEventListener("error", (event) => notify(event.error?.message ?? event.message, { error: true }));

Object.assign(workspace, await call("GET", "workspace"));
for (const screen of Object.values(screens)) await screen.start();
addEventListener("hashchange", show);
await show();
