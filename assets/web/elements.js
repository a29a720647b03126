// Making and finding elements. Text is only ever added as text, never as HTML.
// The page's scripts are not modules, because a browser will not load a module from a disk.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
function byIdAs(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${id}.`);
  return found;
}

/** @param {string} id */
function byId(id) {
  return byIdAs(id, HTMLElement);
}

/** @type {(label: string, onclick: () => void) => HTMLButtonElement} */
function button(label, onclick) {
  return element("button", { type: "button", onclick }, label);
}

/** A screen reader says it again each time it is set. @type {(id: string, text: string) => void} */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/**
 * Fill an element again only if what it is made from has changed, so that it keeps the focus.
 * @type {(id: string, basis: unknown, build: () => Node[]) => void}
 */
function rebuild(id, basis, build) {
  const holder = byId(id);
  const key = JSON.stringify(basis);
  if (holder.dataset.basis === key) return;
  holder.dataset.basis = key;
  holder.replaceChildren(...build());
}

/** @type {(picture: ThemedPicture | null, alt: string, lazy?: boolean) => HTMLElement} */
function themedPicture(picture, alt, lazy = false) {
  if (!picture) return element("picture");
  return element(
    "picture",
    {},
    element("source", { media: "(prefers-color-scheme: dark)", srcset: picture.dark }),
    element("img", { loading: lazy ? "lazy" : "eager", src: picture.light, alt }),
  );
}
