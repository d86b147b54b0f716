// Downloads a game's sheets, at the size of the LEDs that will lie under them.

import { button, field, options, toggle } from "../controls.js";
import { fill, h, region } from "../dom.js";
import { icon } from "../icons.js";
import { live, watch } from "../live.js";
import { language, say, t } from "../text.js";
import { download } from "./downloads.js";
import { patiently } from "./frame.js";

/** @param {HTMLElement} element */
export function createPrinting(element) {
  const [form, progress] = [h(".stack"), h(".afterword", { role: "status" })];
  const update = region(form);
  const paper = /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4";
  const chosen = { game: live.state.game ?? "", paper, pitch: "30", round: false };
  const hasRoundMap = () => live.catalog.games.find(({ name }) => name === chosen.game)?.shapes.includes("round");
  const isRound = () => chosen.round && hasRoundMap();

  /** @param {Partial<typeof chosen>} changes */
  function choose(changes) {
    Object.assign(chosen, changes);
    const { games } = live.catalog;
    if (!games.some(({ name }) => name === chosen.game)) chosen.game = games[0].name;
    if (isRound() && chosen.pitch === "panel") chosen.pitch = "30";
    update([chosen, games], controls);
  }

  function controls() {
    /** @param {string} kind @param {string[]} values */
    const entries = (kind, values) => values.map((value) => ({ value, label: t(`page.print.${kind}.${value}`), disabled: value === "panel" && isRound() }));
    const games = live.catalog.games.map(({ name, title }) => h("option", { value: name }, say(title)));
    /** @param {{ target: HTMLSelectElement }} event */
    const onchange = ({ target }) => choose({ game: target.value });
    return [
      field(t("page.print.game"), h("select", { value: chosen.game, onchange, "data-key": "game" }, games)),
      hasRoundMap() && toggle(t("page.round"), chosen.round, (round) => choose({ round }), t("page.print.round.help")),
      options(t("page.print.paper"), entries("paper", ["a4", "letter", "one-sheet"]), chosen.paper, (paper) => choose({ paper })),
      options(t("page.print.pitch"), entries("pitch", ["30", "60", "panel"]), chosen.pitch, (pitch) => choose({ pitch })),
    ];
  }

  async function print() {
    const { game, paper, pitch } = chosen;
    const shape = isRound() ? "round" : "grid";
    /** @param {string} tone @param {string} picture @param {string} sentence */
    const tell = (tone, picture, sentence) => fill(progress, h("p.notice", { class: tone }, icon(picture), h("span", sentence)));
    tell("", "clock", t("page.print.working"));
    try {
      const query = new URLSearchParams({ game, paper, pitch, shape, language: language() });
      await download(`/api/board.pdf?${query}`, `${game}${isRound() ? "-round" : ""}-${paper}-${pitch}.pdf`);
      tell("good", "check", t("page.print.done"));
    } catch (error) {
      tell("bad", "warning", error.message);
    }
  }

  fill(element, form, h("div", h(".stack", button(t("page.print.download"), patiently(print), { kind: "primary", icon: "download" })), progress));
  return watch("catalog", () => choose({}));
}
