// How the LEDs lie under the board. `#/lights/grid` sets up the base, and `#/lights/track/GAME` a strip along a track.

import { get, remove } from "../api.js";
import { confirmed, iconButton, linkButton } from "../controls.js";
import { fill, h } from "../dom.js";
import { live, offerOf } from "../live.js";
import { go } from "../router.js";
import { say, t } from "../text.js";
import { card, frame, linkRow, load, lock, nameInAddress, notice } from "./frame.js";
import { mountGrid, wiringPicture } from "./grid.js";
import { mountTrack } from "./track.js";

/** @param {GridWiring} grid */
function theBase(grid) {
  const facts = [t(`page.grid.size.${grid.size}`), t("page.grid.starts", { corner: t(`page.grid.${grid.corner}`) }), t(`page.grid.${grid.runs}`)];
  return card(
    t("page.grid"),
    h(".row.nowrap.wiring-now", wiringPicture(grid), h(".grow.stack.tight", h("b", facts[0]), facts.slice(1).map((fact) => h("span.muted.small", fact)))),
    linkButton(t("page.grid.set_up"), "lights/grid", { kind: "primary", icon: "bulb" }),
  );
}

/** @param {Wiring["tracks"]} tracks */
function theTracks(tracks) {
  const names = new Set([...live.catalog.games.map(({ name }) => name), ...Object.keys(tracks)]);

  /** @param {string} name */
  function row(name) {
    const track = Object.hasOwn(tracks, name) && tracks[name];
    const title = say(offerOf(name)?.title) || name;
    const lighting = track ? [t("page.track.leds", { count: track.leds }), track.shape === "round" && ` · ${t("page.round")}`] : t("page.track.on_grid");
    const status = h("span.muted.small", lighting);
    const removal = t("page.track.delete", { title });

    async function forget() {
      const isSure = await confirmed(removal, t("page.track.delete.sure"), t("page.delete"));
      if (isSure && (await remove(`/api/lights/tracks/${encodeURIComponent(name)}`))) go("lights");
    }

    // A map outlives its board, and can then only be deleted.
    const withoutLink = h(".link-row", h(".grow.stack.tight", h("b", title), status));
    const entry = offerOf(name) ? linkRow(`lights/track/${encodeURIComponent(name)}`, null, title, status) : withoutLink;
    return h("li.row.nowrap", entry, track && iconButton("trash", removal, forget));
  }

  return card(t("page.track"), h("p.muted", t("page.track.help")), h("ul.list.links", [...names].map(row)));
}

/** @param {HTMLElement} element @param {string} rest */
export function mount(element, rest) {
  const [part, game] = rest.split("/");
  if (live.me.host && part === "grid") return mountGrid(element);
  if (live.me.host && part === "track" && game) return mountTrack(element, nameInAddress(game));
  const { body } = frame(element, t("ui.menu.lights"));
  if (!live.me.host) return lock(body, t("page.lights.locked"));
  const noLeds = live.state.table.on_screen && notice("info", t("page.no_leds"));
  return load(body, () => get("/api/lights"), ({ grid, tracks }) => fill(body, noLeds, theBase(grid), theTracks(tracks)));
}
