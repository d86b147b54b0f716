// Shows the page that the address names. `#/history/12` calls `mount(element, "12")` in pages/history.js,
// which returns its clean-up function, or a promise of one. A page is mounted again when the language
// changes, and when the phone joins, leaves or becomes a host.

import { button } from "./controls.js";
import { fill, h, loadPageStyles, partOf } from "./dom.js";
import { live } from "./live.js";
import { loadEveryText, t } from "./text.js";

const ROUTES = new Map([
  ["", "screens/home"],
  ["play", "screens/play"],
  ["join", "screens/join"],
  ["new", "screens/setup"],
  ["table", "screens/table"],
  ["tv", "screens/tv"],
  ["setup", "pages/guide"],
]);
for (const name of ["history", "settings", "host", "lights", "boards", "doctor", "backup"]) ROUTES.set(name, `pages/${name}`);
const GAME_SCREENS = ["", "play", "table", "tv"];

const main = partOf(document, "#page");
/** @type {Cleanup | null | undefined} */
let leave;
let visit = 0;
let screen = "";

/** The game's screen that was last shown, to which a page's Back leads. It lasts through a reload. */
export const lastScreen = () => history.state?.screen ?? screen;

/** @param {string} path */
export function go(path) {
  if ((location.hash || "#/") === `#/${path}`) showPage();
  else location.hash = `#/${path}`;
}

/** @param {unknown} error */
function failure(error) {
  // A browser never fetches a failed module again, so only a reload helps.
  console.error(error);
  const again = button(t("ui.try_again"), () => location.reload(), { kind: "primary" });
  return h(".card.stack.center", h("h1", t("ui.offline.title")), h("p", t("ui.no_answer")), again);
}

export async function showPage() {
  const mine = ++visit;
  const [name = "", ...rest] = location.hash.replace(/^#\/?/, "").split("/");
  const path = live.state ? (ROUTES.get(name) ?? ROUTES.get("")) : ROUTES.get("join");
  screen = GAME_SCREENS.includes(name) ? name : lastScreen();
  history.replaceState({ ...history.state, screen }, "");
  const element = h("div");
  try {
    const extras = path?.startsWith("pages/") ? [loadEveryText(), loadPageStyles()] : [];
    const [page] = await Promise.all([import(`./${path}.js`), ...extras]);
    if (mine !== visit) return;
    leave?.();
    leave = null;
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    main.className = "";
    fill(main, element);
    const cleanup = await page.mount(element, rest.join("/"));
    if (mine !== visit) return cleanup?.();
    leave = cleanup;
  } catch (error) {
    if (mine === visit) fill(main, failure(error));
  }
  if (mine > 1 && !main.contains(document.activeElement)) main.focus({ preventScroll: true });
}

addEventListener("hashchange", () => {
  scrollTo(0, 0);
  showPage();
});
