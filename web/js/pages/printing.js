// Downloads a game's sheets, at the size of the LEDs that will lie under them, and the files for building the table.

import { get, insist } from "../api.js";
import { button, field, labelled, options, toggle } from "../controls.js";
import { fill, h, refill } from "../dom.js";
import { live, offerOf, watch } from "../live.js";
import { language, say, t } from "../text.js";
import { toast } from "../toast.js";
import { download } from "./files.js";
import { notice, patiently, progressLine, showProgress, warning } from "./frame.js";

/** The files for a builder, by their texts' names: each one's address and the name that it is saved under. */
const FOR_BUILDING = {
  strip: ["/api/template.pdf?kind=strip&", "strip.pdf"],
  grid: ["/api/template.pdf?kind=grid&", "grid.pdf"],
  svg: ["/api/grid.svg?", "grid.svg"],
  stl: ["/api/grid.stl?", "grid.stl"],
  card: ["/api/card.pdf?", "card.pdf"],
};

const usualPaper = () => (/-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4");

/**
 * The map and the size that a game's LEDs are laid for.
 * @param {Wiring} wiring @param {string} game
 */
const asLaid = ({ grid, tracks }, game) => ({
  round: tracks[game]?.shape === "round",
  pitch: grid.size === 16 && !tracks[game] ? "panel" : "30",
});

/** Downloads a game's sheets for this table, with no questions asked. @param {string} game */
export async function printSheets(game) {
  const { pitch } = asLaid(await get("/api/lights"), game);
  const query = new URLSearchParams({ game, paper: usualPaper(), pitch, language: language() });
  const signs = (await download(`/api/board.pdf?${query}`, `${game}.pdf`)).get("Companion-Missing-Signs");
  if (signs) toast(t("page.print.missing", { signs }), "bad");
  else toast(`${t("page.download.asked", { name: `${game}.pdf` })} ${t("page.print.done")}`);
}

const usualGame = () => (offerOf(live.state.game) ?? live.catalog.games[0]).name;

/** With `building`, the files for a builder are in view from the start. @param {HTMLElement} element */
export function createPrinting(element, { building = false, game = usualGame() } = {}) {
  const [form, progress] = [h(".stack"), progressLine()];
  const forQuestions = h(".stack");
  const chosen = { game, paper: usualPaper(), pitch: "30", round: false, outline: false };
  /** @type {Wiring | undefined} */
  let wiring;
  const hasRoundMap = () => offerOf(chosen.game)?.shapes.includes("round");
  const isRound = () => chosen.round && hasRoundMap();

  /** @param {Partial<typeof chosen>} changes */
  function choose(changes) {
    Object.assign(chosen, changes);
    printButton.disabled = !offerOf(chosen.game);
    if (isRound() && chosen.pitch === "panel") chosen.pitch = "30";
    refill(form, [chosen, live.catalog.games], controls);
    const asks = live.me.host && offerOf(chosen.game)?.has_questions;
    refill(forQuestions, [asks], () => asks && ["questions", "answers"].map(questionsButton));
    forQuestions.hidden = !asks;
  }

  /** @param {string} sheet */
  function questionsButton(sheet) {
    const print = () => save(`/api/${sheet}.pdf?`, `${chosen.game}-${sheet}.pdf`, { game: chosen.game, outline: String(chosen.outline) });
    return button(t(`page.print.${sheet}`), patiently(print), { icon: "download" });
  }

  function controls() {
    const pitches = labelled("page.print.pitch", ["30", "60", "panel"]).map((each) => ({ ...each, disabled: each.value === "panel" && isRound() }));
    const games = live.catalog.games.map(({ name, title }) => h("option", { value: name }, say(title)));
    /** @param {{ target: HTMLSelectElement }} event */
    function onchange({ target: { value: game } }) {
      const [before, now] = [chosen.game, game].map((name) => wiring && asLaid(wiring, name));
      // A size that was chosen by hand stays, unless this game is lit in another way.
      choose({ game, round: Boolean(now?.round), ...(before?.pitch !== now?.pitch && now) });
    }
    const isGone = !offerOf(chosen.game);
    if (isGone) games.unshift(h("option", { value: chosen.game, disabled: true }, "–"));
    return [
      isGone && warning(t("page.print.gone")),
      field(t("page.print.game"), h("select", { value: chosen.game, onchange, "data-key": "game" }, games)),
      hasRoundMap() && toggle(t("page.round"), chosen.round, (round) => choose({ round }), t("page.print.round.help")),
      options(t("page.print.paper"), labelled("page.print.paper", ["a4", "letter", "one-sheet"]), chosen.paper, (paper) => choose({ paper })),
      options(t("page.print.pitch"), pitches, chosen.pitch, (pitch) => choose({ pitch })),
      toggle(t("page.print.outline"), chosen.outline, (outline) => choose({ outline }), t("page.print.outline.help")),
    ];
  }

  /** @param {string} address Up to its query's last `?` or `&`. @param {string} name @param {Record<string, string>} more */
  function save(address, name, more) {
    const query = new URLSearchParams({ paper: chosen.paper, pitch: chosen.pitch, language: language(), ...more });
    return showProgress(progress, t("page.print.working"), async () => {
      const signs = (await download(`${address}${query}`, name)).get("Companion-Missing-Signs");
      return [name.endsWith(".pdf") && notice("download", t("page.print.done")), signs && warning(t("page.print.missing", { signs }))];
    });
  }

  const shape = () => (isRound() ? "round" : "grid");
  function print() {
    const { game, paper, pitch, outline } = chosen;
    const name = [game, isRound() && "round", outline && "outline", paper, pitch].filter(Boolean).join("-");
    return save("/api/board.pdf?", `${name}.pdf`, { game, shape: shape(), outline: String(outline) });
  }

  const printButton = button(t("page.print.download"), patiently(print), { kind: "primary", icon: "download" });
  const forBuilding = Object.entries(FOR_BUILDING)
    .filter(([kind]) => kind !== "card" || live.me.host)
    .map(([kind, [address, name]]) => button(t(`page.print.build.${kind}`), patiently(() => save(address, name, { shape: shape() })), { icon: "download" }));
  fill(
    element,
    form,
    h("div", h(".stack", printButton, forQuestions), progress),
    button(t("sheet.guide.title"), patiently(() => save("/api/guide.pdf?", "guide.pdf", {})), { icon: "download" }),
    h("details", { open: building }, h("summary", t("page.print.build")), h(".stack", forBuilding)),
  );
  insist(async () => choose(asLaid((wiring = await get("/api/lights")), chosen.game)));
  return watch("catalog", () => choose({}));
}
