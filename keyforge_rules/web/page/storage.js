// What the browser keeps for us across reloads.

import { notify } from "./dom.js";

const PREFIX = "keyforge-rules/1/";

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

export function keep(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    notify("The browser cannot keep this work across a reload. Save or download it.", { error: true });
  }
}

export const forget = (key) => localStorage.removeItem(PREFIX + key);

export const keptKeys = (start) =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX + start))
    .map((key) => key.slice(PREFIX.length));

/** Call `listener` with each key that another tab changes. */
export const onChangeElsewhere = (listener) =>
  addEventListener("storage", (event) => event.key?.startsWith(PREFIX) && listener(event.key.slice(PREFIX.length)));
