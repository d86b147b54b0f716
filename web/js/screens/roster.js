// Set-up's list of players: whoever has sat down, typed names, and bots.

import { badge, playerTag } from "../badge.js";
import { button, iconButton, openDialog, options } from "../controls.js";
import { find, h, region } from "../dom.js";
import { icon } from "../icons.js";
import { live } from "../live.js";
import { colorPicker, freeColor, nameInput } from "../pickers.js";
import { sameName } from "../seats.js";
import { t } from "../text.js";

/** @typedef {{ id: number, name: string, color_name: string, bot: string | null }} Entrant */

const BOT_NAMES = ["Beep", "Boop", "Zip", "Pixel", "Turbo", "Gizmo", "Sprocket", "Widget"];

/** @param {Colored} player */
const colorName = (player) => t(`color.${player.color_name}`);
/** @param {Named} player */
const nameOf = (player) => player.name.trim() || colorName(player);

/**
 * `currentGame()` is the catalogue's entry for the game that is chosen.
 * @param {() => Offer} currentGame
 * @param {() => void} onChange
 */
export function createRoster(currentGame, onChange) {
  const [list, youngest] = [h("ol.stack.roster"), h("div")];
  const [drawList, drawYoungest] = [region(list), region(youngest)];
  /** @type {Entrant[]} */
  const players = [];
  const greeted = new Set();
  let serial = 0;
  let edits = 0;
  /** @type {Entrant | undefined} */
  let first;

  /** @param {Partial<Entrant>} entrant */
  function add({ name = "", color_name, bot = null }) {
    const taken = players.map((player) => player.color_name);
    const color = color_name && !taken.includes(color_name) ? color_name : freeColor(taken);
    if (color) players.push({ id: ++serial, name, color_name: color, bot });
  }

  /** @param {Entrant} player @param {string} color */
  function recolor(player, color) {
    const holder = players.find((other) => other.color_name === color);
    if (holder) holder.color_name = player.color_name;
    player.color_name = color;
  }

  /** @param {() => unknown} change */
  const editing = (change) => () => {
    change();
    edits += 1;
    draw();
  };

  /** @param {Entrant} player */
  function pickColor(player) {
    const done = button(t("ui.done"), () => dialog.close(), { kind: "primary" });
    const picker = colorPicker(player.color_name, [], (color) => editing(() => recolor(player, color))());
    const dialog = openDialog(nameOf(player), picker, done);
    dialog.addEventListener("close", () => find(list, `[data-key="color-${player.id}"]`)?.focus());
  }

  /** @param {Entrant} player @param {number} index */
  function row(player, index) {
    const number = index + 1;
    /** @param {string} what */
    const key = (what) => ({ "data-key": `${what}-${player.id}` });
    /** @param {{ target: HTMLInputElement }} event */
    const oninput = ({ target }) => {
      player.name = target.value;
      draw();
    };
    const levels = currentGame().bot_levels.map((value) => ({ value, label: t(`ui.bot.${value}`) }));
    const moveUp = editing(() => players.splice(index ? index - 1 : players.length, 0, ...players.splice(index, 1)));
    return h(
      "li",
      button(badge(player), () => pickColor(player), {
        kind: "icon-only",
        "aria-label": t("ui.setup.color", { number, color: colorName(player) }),
        ...key("color"),
      }),
      nameInput({
        value: player.name,
        placeholder: colorName(player),
        "aria-label": t("ui.setup.name", { number }),
        oninput,
        ...key("name"),
      }),
      iconButton(index ? "up" : "down", t(index ? "ui.setup.up" : "ui.setup.last", { number }), moveUp, key("up")),
      iconButton(
        "close",
        t("ui.setup.remove", { number }),
        editing(() => players.splice(index, 1)),
        key("remove"),
      ),
      player.bot &&
        h(
          ".level",
          icon("bot"),
          levels.length > 1
            ? options(t("ui.setup.level", { number }), levels, player.bot, (level) => (player.bot = level))
            : h("span.muted.small", t("ui.bot")),
        ),
    );
  }

  function addPerson() {
    editing(() => add({}))();
    find(list, "li:last-child input")?.focus();
  }

  const addBot = editing(() => {
    // One child alone wants a bot in the empty row, not beside it.
    const blank = players.findLastIndex((player, index) => index > 0 && !player.name.trim() && !player.bot);
    if (blank > 0 && players.length === 2) players.splice(blank, 1);
    add({ name: BOT_NAMES.find((name) => players.every((player) => player.name !== name)), bot: "friendly" });
  });

  const adders = [
    button(t("ui.setup.add"), addPerson, { icon: "plus" }),
    button(t("ui.setup.add_bot"), addBot, { icon: "bot" }),
  ];

  function draw() {
    if (first && !players.includes(first)) first = undefined;
    const chosen = first ?? players[0];
    const entries = players.map((player) => ({
      value: player.id,
      label: playerTag({ ...player, name: nameOf(player) }),
    }));
    /** @param {number} id */
    const pickFirst = (id) => (first = players.find((player) => player.id === id));
    drawList([edits, currentGame().name], () => players.map(row));
    drawYoungest([edits, players.map(nameOf)], () => options(t("ui.setup.youngest"), entries, chosen?.id, pickFirst));
    youngest.hidden = players.length < 2;
    for (const adder of adders) adder.disabled = players.length >= currentGame().players[1];
    onChange();
  }

  /**
   * Whoever sits down while the form is open appears in it, once.
   * @param {Sitter[]} lobby
   */
  function greet(lobby) {
    for (const sitter of lobby.filter(({ name }) => !greeted.has(name))) {
      greeted.add(sitter.name);
      const known =
        players.find((player) => sameName(player.name, sitter.name)) ??
        players.find((player) => !player.name && !player.bot);
      if (known) recolor(Object.assign(known, { name: sitter.name, bot: null }), sitter.color_name);
      else add(sitter);
      edits += 1;
    }
  }

  for (const player of live.state.players)
    add({ ...player, name: player.name === colorName(player) ? "" : player.name });
  while (players.length < 2) add({});

  return {
    element: h(
      "section.card.stack",
      h("h2", t("ui.setup.who")),
      h("p.muted.small", t("ui.setup.order")),
      list,
      h(".row.adders", adders),
      youngest,
    ),
    greet,
    draw,
    count: () => players.length,
    request: () => ({
      players: players.map((player) => ({ name: nameOf(player), color: player.color_name, bot: player.bot })),
      first: first ? players.indexOf(first) : 0,
    }),
  };
}
