// Builds elements. Strings always become text nodes, so a name is never read as markup.
//
//   h("p.muted.small", { title: "…", onclick: run }, "text", child, [more], null)
//   svg("circle.pip", { r: 2 })
//   fill(element, ...children)          replaces its children
//   refill(element, inputs, draw)       the same, but only when the inputs have changed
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

/** What each element was last drawn from. @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills `element` with what `draw` gives, but only when the JSON of `inputs` has changed since the last time.
 * The keyboard's focus comes back to the element with the same `data-key`.
 * @param {Element} element @param {unknown} inputs @param {() => Child} draw
 */
export function refill(element, inputs, draw) {
  const signature = JSON.stringify([inputs]);
  if (signature === drawnFrom.get(element)) return;
  const key = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  fill(element, draw());
  drawnFrom.set(element, signature);
  if (key) find(element, `[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/** Gives the function that stops listening. @param {EventTarget} target @param {string} name @param {Listener} listener */
export function listen(target, name, listener) {
  target.addEventListener(name, listener);
  return () => target.removeEventListener(name, listener);
}

/** Gives the function that stops watching. @param {Element[]} elements @param {() => void} work */
export function onResize(elements, work) {
  let request = 0;
  // Resizing inside an observer's own call would be reported as a loop.
  const observer = new ResizeObserver(() => (request = requestAnimationFrame(work)));
  for (const element of elements) observer.observe(element);
  return () => {
    observer.disconnect();
    cancelAnimationFrame(request);
  };
}

/** @type {Promise<unknown> | null} */
let pageStyles = null;

/** The stylesheet of js/pages is left out of the first load. One that was lost on the way is asked for again. */
export function loadPageStyles() {
  return (pageStyles ??= new Promise((resolve) => {
    const onerror = () => resolve((pageStyles = null));
    document.head.append(h("link", { rel: "stylesheet", href: "/static/css/pages.css", onload: resolve, onerror }));
  }));
}

/** `range(3)` is [0, 1, 2], and `range(3, 1)` is [1, 2, 3]. @param {number} count */
export const range = (count, first = 0) => Array.from({ length: count }, (_, index) => first + index);

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * One clean-up function that runs them all.
 * @param {...(Cleanup | null | undefined)} cleanups
 */
export const together =
  (...cleanups) =>
  () =>
    cleanups.forEach((cleanup) => cleanup?.());
