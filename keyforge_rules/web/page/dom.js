// Building the page. Text only ever goes in as text nodes, so nothing that a user wrote can become markup.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/**
 * An element, from a tag with classes such as "button.primary". An attribute that starts with "on" is a
 * listener, and one that starts with "--" a CSS variable. `key` lets `fill` give the focus back to it.
 */
export function h(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes.filter(Boolean));
  element.append(...present(children));
  for (const [attribute, value] of Object.entries(attributes)) {
    if (value === undefined || value === null || value === false) continue;
    if (attribute.startsWith("on")) element.addEventListener(attribute.slice(2), value);
    else if (attribute.startsWith("--")) element.style.setProperty(attribute, value);
    else if (attribute === "key") element.dataset.key = value;
    else if (attribute === "value" && name === "select") element.value = value;
    else element.setAttribute(attribute, value === true ? "" : value);
  }
  return element;
}

/** Replace what the container holds. The focus stays with its key, or else goes to `fallback`. */
export function fill(container, children, fallback) {
  const focused = container.contains(document.activeElement) && document.activeElement !== container;
  const key = document.activeElement?.dataset.key;
  container.replaceChildren(...present([children]));
  if (!focused) return;
  const again = key && container.querySelector(`[data-key="${CSS.escape(key)}"]:enabled`);
  (again || fallback)?.focus({ preventScroll: true });
}

export const button = (label, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, label);

/** The options of a select, from pairs of a value and its label. */
export const options = (pairs) => pairs.map(([value, label]) => h("option", { value }, label));

export const svgAddress = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

/** A card as the library draws it. */
export const picture = (face) => h("img.card", { src: svgAddress(face.svg), alt: `${face.name}. ${face.text}` });

export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Show a message. An error stays until it is dismissed or another message takes its place. */
export function notify(message, { error = false, action } = {}) {
  const close = () => notice.remove();
  const notice = h(
    `div.notice.${error ? "error" : ""}`,
    { role: error ? "alert" : "status" },
    h("p", {}, message),
    action && button(action.label, () => (close(), action.run())),
    button("×", close, { class: "quiet", "aria-label": "Dismiss" }),
  );
  byId("notices").replaceChildren(notice);
  if (!error) setTimeout(close, 8000);
}

/** Open a dialog, and give the label of the answer that closed it, or "" if none did. */
export function ask(title, content, answers) {
  const buttons = answers.map((label, place) => h(place ? "button" : "button.primary", { value: label }, label));
  const dialog = h(
    "dialog",
    { "aria-label": title },
    h("h2", {}, title),
    content,
    h("form.row.ending", { method: "dialog" }, buttons),
  );
  dialog.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input:not([type=file])")) {
      event.preventDefault();
      dialog.close(answers[0]);
    }
  });
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => (dialog.remove(), resolve(dialog.returnValue)));
  });
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Call `take` with each file that is picked with the input or dropped on the area. */
export function acceptFiles(input, area, take) {
  input.addEventListener("change", () => {
    const [file] = input.files;
    input.value = "";
    if (file) take(file);
  });
  area.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  area.addEventListener("drop", (event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    take(file);
  });
}
