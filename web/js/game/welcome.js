// Between games: who has sat down, and the way to a seat or a new game.

import { playerTag } from "../badge.js";
import { h, region } from "../dom.js";
import { icon } from "../icons.js";
import { live } from "../live.js";
import { picture } from "../pickers.js";
import { holds } from "../seats.js";
import { say, t } from "../text.js";

const parade = () => [...new Set(["dice", ...live.catalog.games.map((game) => game.picture)])].slice(0, 4);

/** @param {Mode} mode */
export function createWelcome({ watching, byButton }) {
  const element = h("section.card.stack.center.welcome");
  const draw = region(element);
  /** @param {string} path @param {string} kind @param {string} name @param {string} key */
  const link = (path, kind, name, key) =>
    h("a.button", { href: `#/${path}`, class: kind, "data-key": path }, icon(name), t(key));

  /** @param {Sitter[]} lobby */
  function actions(lobby) {
    const { joined, no_host_yet } = live.me;
    if (!joined) return link("join", "primary big", "key", no_host_yet ? "ui.first.title" : "ui.menu.join");
    const seat = !byButton && link("join", "", "phone", lobby.some(holds) ? "ui.menu.seat" : "ui.join.sit_title");
    return [link("new", "primary big", "play", "ui.welcome.start"), seat, no_host_yet && link("host", "quiet", "key", "ui.first.title")];
  }

  /** @param {State} state */
  function update({ lobby, last, game }) {
    element.hidden = game !== null;
    draw(
      [game, lobby, last.say, live.me],
      () =>
        game === null && [
          h(".parade", parade().map(picture)),
          h("h1", t("ui.welcome")),
          h("p.muted", say(last.say) || t(lobby.length ? "ui.welcome.ready" : "ui.welcome.empty")),
          lobby.length > 0 &&
            h(
              "ul.row.center.lobby",
              lobby.map((seat) => h("li.chip", playerTag(seat))),
            ),
          !watching && actions(lobby),
        ],
    );
  }

  return { element, update };
}
