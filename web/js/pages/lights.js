// How the LEDs lie under the board. `#/lights/grid` sets up the base, and `#/lights/track/GAME` a strip along a track.

import { get, remove } from "../api.js";
import { confirmed, iconButton } from "../controls.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { live } from "../live.js";
import { go } from "../router.js";
import { say, t } from "../text.js";
import { mountGrid, wiringPicture } from "./grid.js";
import { card, empty, frame, hostsOnly, linkRow, load, nameInAddress } from "./frame.js";
import { mountTrack } from "./track.js";

/** @param {GridWiring} grid */
function theBase(grid) {
  const facts = [t(`page.grid.size.${grid.size}`), t("page.grid.starts", { corner: t(`page.grid.${grid.corner}`) }), t(`page.grid.${grid.runs}`)];
  return card(
    t("page.grid"),
    h(".row.nowrap.wiring-now", wiringPicture(grid), h(".grow.stack.tight", h("b", facts[0]), facts.slice(1).map((fact) => h("span.muted.small", fact)))),
    h("a.button.primary", { href: "#/lights/grid" }, icon("bulb"), t("page.grid.set_up")),
  );
}

/** @param {Wiring["tracks"]} tracks */
function theTracks(tracks) {
  const titles = new Map(live.catalog.games.map(({ name, title }) => [name, say(title)]));

  /** @param {string} name */
  function row(name) {
    const track = Object.hasOwn(tracks, name) && tracks[name];
    const title = titles.get(name) ?? name;
    const lighting = track ? [t("page.track.leds", { count: track.leds }), track.shape === "round" && ` · ${t("page.round")}`] : t("page.track.on_grid");
    const status = h("span.muted.small", lighting);
    const removal = t("page.track.delete", { title });

    async function forget() {
      const isSure = await confirmed(removal, t("page.track.delete.sure"), t("page.delete"));
      if (isSure && (await remove(`/api/lights/tracks/${encodeURIComponent(name)}`))) go("lights");
    }

    // A map outlives its board, and can then only be deleted.
    const entry = titles.has(name) ? linkRow(`lights/track/${encodeURIComponent(name)}`, null, title, status) : h(".link-row", h(".grow.stack.tight", h("b", title), status));
    return h("li.row.nowrap", entry, track && iconButton("trash", removal, forget));
  }

  return card(t("page.track"), h("p.muted", t("page.track.help")), h("ul.list.links", [...new Set([...titles.keys(), ...Object.keys(tracks)])].map(row)));
}

/** @param {HTMLElement} element @param {string} rest */
export async function mount(element, rest) {
  const [part, game] = rest.split("/");
  if (live.me.host && part === "grid") return mountGrid(element);
  if (live.me.host && part === "track" && game) return mountTrack(element, nameInAddress(game));
  const { body } = await frame(element, t("ui.menu.lights"));
  if (!live.me.host) return void fill(body, h(".card", empty("star", null, hostsOnly(t("page.lights.locked")))));
  const warning = live.state.table.on_screen && h("p.notice", icon("info"), h("span", t("page.no_leds")));
  return load(body, () => get("/api/lights"), ({ grid, tracks }) => fill(body, warning, theBase(grid), theTracks(tracks)));
}
