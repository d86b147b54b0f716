// Set-up's list of players: whoever has sat down, typed names, and bots.

import { badge, playerTag } from "../badge.js";
import { answerButton, button, iconButton, labelled, openDialog, options } from "../controls.js";
import { find, h, refill } from "../dom.js";
import { icon } from "../icons.js";
import { live } from "../live.js";
import { colorPicker, freeColor, nameInput } from "../pickers.js";
import { sameName } from "../seats.js";
import { draftOf } from "../storage.js";
import { t } from "../text.js";
import { toast } from "../toast.js";

/**
 * A row. `known` is the person whom it began as, and `isSame` says whether another name is still them.
 * @typedef {{ id: number, name: string, color_name: string, bot: string | null, known?: NextPlayer, isSame?: boolean }} Entrant
 */

const BOT_NAMES = ["Beep", "Boop", "Zip", "Pixel", "Turbo", "Gizmo", "Sprocket", "Widget"];

/** @param {Colored} player */
const colorName = (player) => t(`color.${player.color_name}`);
/** @param {Named} player */
const nameOf = (player) => player.name.trim() || colorName(player);
/** @param {Entrant} player */
const hasNewName = ({ name, known }) => Boolean(known && name.trim() && !sameName(name, known.name));

/** Who is here, and whether at a phone. Someone whose row was removed is listed again only when this changes. @param {NextPlayer} each */
const presenceOf = ({ person, phone }) => `${person} ${Boolean(phone)}`;

/** Another name is another person, unless someone says that it is not. @param {Entrant} player */
const isStillKnown = (player) => Boolean(player.known && player.name.trim()) && (!hasNewName(player) || player.isSame === true);

/**
 * The list begins as `lineUp`. `currentGame()` is the catalogue's entry for the game that is chosen.
 * @param {NextPlayer[]} lineUp
 * @param {() => Offer} currentGame
 * @param {() => void} onChange
 */
export function createRoster(lineUp, currentGame, onChange) {
  const [list, youngest] = [h("ol.stack.roster"), h("div")];
  const draft = draftOf("players");
  /** The game on the table, or else the moment at which the last was put away. A list from before then is out of date. */
  const since = () => live.state.game_id ?? live.state.version;
  /** @type {{ since: number, players: Entrant[], greeted: string[], first?: number } | null} */
  const kept = draft.read()?.since === since() ? draft.read() : null;
  const players = kept?.players ?? [];
  let greeted = kept?.greeted ?? [];
  let serial = Math.max(0, ...players.map(({ id }) => id));
  let edits = 0;
  let first = players.find(({ id }) => id === kept?.first);

  /** @param {Partial<Entrant>} entrant */
  function add({ name = "", color_name, bot = null, known }) {
    const taken = players.map((player) => player.color_name);
    const color = color_name && !taken.includes(color_name) ? color_name : freeColor(taken);
    if (!color) return undefined;
    players.push({ id: ++serial, name, color_name: color, bot, known });
    return players.at(-1);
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
    const done = answerButton(t("ui.done"), "", { kind: "primary" });
    const picker = colorPicker(player.color_name, [], (color) => editing(() => recolor(player, color))());
    const dialog = openDialog(nameOf(player), picker, done);
    dialog.addEventListener("close", () => find(list, `[data-key="color-${player.id}"]`)?.focus());
  }

  /** @param {Entrant} player @param {number} index */
  function row(player, index) {
    const number = index + 1;
    /** @param {string} what */
    const key = (what) => ({ "data-key": `${what}-${player.id}` });
    const question = h(".still");
    const answers = [true, false].map((value) => ({ value, label: t(`ui.setup.${value ? "same" : "other"}_person`) }));
    /** @param {boolean} isSame */
    const answer = (isSame) => {
      player.isSame = isSame;
      draw();
    };
    const ask = () => options(t("ui.setup.still", { name: player.known?.name }), answers, isStillKnown(player), answer);
    const drawQuestion = () => refill(question, [hasNewName(player), isStillKnown(player)], () => hasNewName(player) && ask());
    drawQuestion();
    /** @param {{ target: HTMLInputElement }} event */
    const oninput = ({ target }) => {
      player.name = target.value;
      if (!hasNewName(player)) player.isSame = undefined;
      drawQuestion();
      draw();
    };
    const levels = labelled("ui.bot", currentGame().bot_levels);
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
      question,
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
    const pickFirst = (id) => {
      first = players.find((player) => player.id === id);
      onChange();
    };
    refill(list, [edits, currentGame().name], () => players.map(row));
    refill(youngest, [edits, players.map(nameOf)], () => options(t("ui.setup.youngest"), entries, chosen?.id, pickFirst));
    youngest.hidden = players.length < 2;
    for (const adder of adders) adder.disabled = players.length >= currentGame().players[1];
    draft.keep({ since: since(), players, greeted, first: first?.id });
    onChange();
  }

  /** A colour that was picked on a phone wins, and whoever had it here is named. @param {Entrant} player @param {string} color */
  function takeColor(player, color) {
    const holder = players.find((other) => other !== player && other.color_name === color);
    recolor(player, color);
    if (holder?.name.trim()) toast(t("news.new_color", { name: holder.name, color: colorName(holder) }));
  }

  /** Someone new fills the row with their name, or else an empty one. @param {NextPlayer} known */
  function addKnown(known) {
    const free = players.filter((player) => !player.bot && !isStillKnown(player));
    const player =
      free.find(({ name }) => sameName(name, known.name)) ?? free.find(({ name }) => !name.trim()) ?? add(known);
    if (player) takeColor(Object.assign(player, { name: known.name, known, isSame: undefined }), known.color_name);
    else toast(t("news.no_room", { name: known.name }), "bad");
  }

  /** @param {Entrant} player @param {NextPlayer} before @param {NextPlayer | undefined} now */
  function refresh(player, before, now) {
    if (now) {
      if (player.name === before.name) player.name = now.name;
      if (now.color_name !== before.color_name) takeColor(player, now.color_name);
    } else if (isStillKnown(player) && (before.phone || live.state.game_id !== null)) {
      players.splice(players.indexOf(player), 1); // Putting a game away sends nobody home.
    }
    player.known = now;
  }

  /** The list follows whoever sits down, stands up or is renamed while it is open. @param {NextPlayer[]} nextUp */
  function follow(nextUp) {
    const before = JSON.stringify(players);
    const people = nextUp.filter(({ person }) => person);
    for (const player of [...players]) {
      const { known } = player;
      if (known) refresh(player, known, people.find(({ person }) => person === known.person));
    }
    for (const each of people) {
      const hasRow = players.some(({ known }) => known?.person === each.person);
      if (!hasRow && !greeted.includes(presenceOf(each))) addKnown(each);
    }
    greeted = people.map(presenceOf);
    if (JSON.stringify(players) !== before) edits += 1;
  }

  if (!kept) {
    for (const each of lineUp) {
      const isUnnamed = !each.person && !each.bot;
      add(isUnnamed ? { ...each, name: "" } : { ...each, known: each.person ? each : undefined });
    }
    greeted = lineUp.map(presenceOf);
    while (players.length < 2) add({});
  }

  return {
    element: h(
      "section.card.stack",
      h("h2", t("ui.setup.who")),
      h("p.muted.small", t("ui.setup.order")),
      list,
      h(".row.adders", adders),
      youngest,
    ),
    follow,
    draw,
    count: () => players.length,
    /** A name that two people in the list have. */
    twin() {
      const names = players.filter(({ bot }) => !bot).map(nameOf);
      return names.find((name, index) => names.slice(index + 1).some((other) => sameName(name, other)));
    },
    request: () => ({
      // Those who were shown here and are no longer on the list stand up, but only once the game starts.
      without: live.state.next_up.filter((each) => each.person && greeted.includes(presenceOf(each))).map(({ person }) => person),
      players: players.map((player) => ({
        name: nameOf(player),
        color: player.color_name,
        bot: player.bot,
        person: isStillKnown(player) ? player.known?.person : null,
        nameless: !player.name.trim(),
      })),
      first: first ? players.indexOf(first) : 0,
    }),
  };
}
