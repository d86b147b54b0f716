// Builds elements. Strings always become text nodes, so a name is never read as markup.
//
//   h("p.muted.small", { title: "…", onclick: run }, "text", child, [more], null)
//   svg("circle.pip", { r: 2 })
//   fill(element, ...children)          replaces its children
//
// Attributes are optional; false, null and undefined are left out. `style` takes an object.

/** @param {unknown} child */
const isContent = (child) => child !== null && child !== undefined && child !== false && child !== "";
/** @param {unknown} value */
const isAttributes = (value) => value?.constructor === Object;

/** @template {Element} E @param {E} element @param {...Child} children */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {any[]} */ (children).flat(Infinity).filter(isContent));
  return element;
}

/** @param {(tag: string) => any} create @param {string} selector @param {any[]} children */
function build(create, selector, children) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag || "div");
  const attributes = isAttributes(children[0]) ? children.shift() : {};
  fill(element, children);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach((pair) => element.style.setProperty(...pair));
    else if (name === "class") classes.push(...(value || "").split(" "));
    else if (name === "value" && "value" in element) element.value = value;
    else if (name.startsWith("aria-")) element.setAttribute(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  for (const name of classes.filter(Boolean)) element.classList.add(name);
  return element;
}

/** @type {<S extends string>(selector: S, first?: Attributes | Child, ...children: Child[]) => Built<S>} */
export const h = (selector, ...children) => build((tag) => document.createElement(tag), selector, children);

/** @type {(selector: string, first?: Attributes | Child, ...children: Child[]) => SVGElement} */
export const svg = (selector, ...children) =>
  build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, children);

/** @type {(parent: ParentNode, selector: string) => HTMLElement | null} */
export const find = (parent, selector) => parent.querySelector(selector);

/**
 * Like `find`, for an element that is always there.
 * @param {ParentNode} parent
 * @param {string} selector
 */
export const partOf = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));

/**
 * Gives `update(inputs, draw)`, which refills `element` only when the JSON of `inputs` has changed.
 * The keyboard's focus comes back to the element with the same `data-key`.
 * @param {Element} element
 * @returns {(inputs: unknown, draw: () => Child) => void}
 */
export function region(element) {
  /** @type {string} */
  let drawn;
  return (inputs, draw) => {
    const signature = JSON.stringify([inputs]);
    if (signature === drawn) return;
    const key = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
    fill(element, draw());
    drawn = signature;
    if (key) find(element, `[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  };
}

const stylesheets = new Map();

/**
 * Resolves once the stylesheet applies.
 * @param {string} href
 */
export function loadStyles(href) {
  if (!stylesheets.has(href)) {
    const loading = new Promise((resolve) => {
      const onerror = () => resolve(stylesheets.delete(href));
      document.head.append(h("link", { rel: "stylesheet", href, onload: resolve, onerror }));
    });
    stylesheets.set(href, loading);
  }
  return stylesheets.get(href);
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * One clean-up function that runs them all.
 * @param {...(Cleanup | null | undefined)} cleanups
 */
export const together =
  (...cleanups) =>
  () =>
    cleanups.forEach((cleanup) => cleanup?.());
