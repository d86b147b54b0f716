// Between games: who has sat down, and the way to a seat or a new game.

import { playerTag } from "../badge.js";
import { linkButton } from "../controls.js";
import { h, refill } from "../dom.js";
import { live } from "../live.js";
import { picture } from "../pickers.js";
import { holds } from "../seats.js";
import { say, t } from "../text.js";

const parade = () => [...new Set(["dice", ...live.catalog.games.map((game) => game.picture)])].slice(0, 4);

/** @param {Mode} mode */
export function createWelcome({ watching, byButton }) {
  const element = h("section.card.stack.center.welcome");

  /** @param {Sitter[]} lobby */
  function actions(lobby) {
    const { joined, no_host_yet } = live.me;
    if (!joined) return linkButton(t(no_host_yet ? "ui.first.title" : "ui.menu.join"), "join", { kind: "primary big", icon: "key", "data-key": "join" });
    return [
      linkButton(t("ui.welcome.start"), "new", { kind: "primary big", icon: "play", "data-key": "new" }),
      !byButton && linkButton(t(lobby.some(holds) ? "ui.menu.seat" : "ui.join.sit_title"), "join", { icon: "phone", "data-key": "join" }),
      no_host_yet && linkButton(t("ui.first.title"), "host", { kind: "quiet", icon: "key", "data-key": "host" }),
    ];
  }

  /** @param {State} state */
  function update({ lobby, last, game }) {
    element.hidden = game !== null;
    if (element.hidden) return refill(element, null, () => null);
    refill(element, [lobby, last.say, live.me], () => [
      h(".parade", parade().map(picture)),
      h("h1", t("ui.welcome")),
      h("p.muted", say(last.say) || t(lobby.length ? "ui.welcome.ready" : "ui.welcome.empty")),
      lobby.length > 0 && h("ul.row.center.lobby", lobby.map((seat) => h("li.chip", playerTag(seat)))),
      !watching && actions(lobby),
    ]);
  }

  return { element, update };
}
