// A phone that has joined takes its seats: in the next game, or in the one that is being played.

import { remove } from "../api.js";
import { playerTag } from "../badge.js";
import { button, confirmed, field, iconButton, options } from "../controls.js";
import { fill, h, region } from "../dom.js";
import { icon } from "../icons.js";
import { act, live, refreshMe, watch } from "../live.js";
import { colorPicker, freeColor, nameInput } from "../pickers.js";
import { prefs, setPref } from "../prefs.js";
import { go } from "../router.js";
import { holds, isRunning, sameName } from "../seats.js";
import { t } from "../text.js";

async function leaveTable() {
  if (!(await confirmed(t("ui.join.leave"), t("ui.join.leave_sure"), t("ui.join.leave")))) return;
  if (await remove(`/api/phones/${live.me.id}`)) await refreshMe();
}

/** @param {State} state */
function ownSeats(state) {
  const playing = isRunning(state) ? state.players.filter(holds) : [];
  const waiting = state.lobby.filter((seat) => holds(seat) && !playing.some(({ name }) => sameName(name, seat.name)));
  return { playing, waiting, count: playing.length + waiting.length };
}

/** @param {ReturnType<typeof ownSeats>} seats */
function seatList({ playing, waiting }) {
  /** @param {Named} seat @param {...Child} rest */
  const row = (seat, ...rest) => h("li.row.nowrap", h(".grow", playerTag(seat)), rest);
  /** @param {Sitter} sitter */
  const stand = ({ name }) => iconButton("close", t("ui.join.stand", { name }), () => act("/api/stand", { name }));
  return h(
    ".card.stack",
    h(
      "ul.list",
      playing.map((seat) => row(seat, h("span.chip.good", t("ui.join.playing")))),
      waiting.map((seat) => row(seat, h("span.chip", t("ui.join.next")), stand(seat))),
    ),
    h("a.button.primary.big", { href: "#/" }, icon("play"), t("ui.join.to_game")),
  );
}

/** @param {HTMLElement} element */
export function mountSeats(element) {
  const [title, own, another, where, colors] = [h("h1"), h("div"), h("h2"), h("div"), h("div")];
  const [drawOwn, drawWhere, drawColors] = [region(own), region(where), region(colors)];
  const known = ownSeats(live.state).count ? "" : (live.me.name ?? prefs.name);
  const name = nameInput({ required: true, value: known, enterkeyhint: "done", oninput: () => draw(live.state) });
  /** @type {number | null | undefined} */
  let wantedSeat;
  /** @type {string | undefined} */
  let wantedColor;
  /** @type {number | null} */
  let seat;
  /** @type {string | undefined} */
  let color;
  let suggested = "";

  /** @param {number | null} index */
  function chooseSeat(index) {
    [wantedSeat, wantedColor] = [index, undefined];
    if (index !== null && ["", suggested].includes(name.value)) name.value = suggested = live.state.players[index].name;
    draw(live.state);
  }

  /** @param {State} state */
  function draw(state) {
    const mine = ownSeats(state);
    fill(title, t(mine.count ? "ui.menu.seat" : "ui.join.sit_title"));
    fill(another, t("ui.join.another")).hidden = !mine.count;
    own.hidden = !mine.count;
    drawOwn(
      [...mine.playing, null, ...mine.waiting].map((each) => [each?.name, each?.color_name]),
      () => seatList(mine),
    );

    const free = isRunning(state)
      ? state.players.map((player, index) => ({ ...player, index })).filter(({ phone }) => !phone)
      : [];
    /** @param {Player & { index: number }} player */
    const isMeant = (player) =>
      wantedSeat === undefined ? sameName(player.name, name.value) : player.index === wantedSeat;
    const taking = free.find(isMeant);
    const others = taking
      ? state.players.filter((_, index) => index !== taking.index)
      : state.lobby.filter((each) => !sameName(each.name, name.value));
    const taken = others.map((each) => each.color_name);
    seat = taking?.index ?? null;
    color = wantedColor && !taken.includes(wantedColor) ? wantedColor : (taking?.color_name ?? freeColor(taken));

    const entries = [
      ...free.map((player) => ({ value: player.index, label: playerTag(player) })),
      { value: null, label: t("ui.join.wait") },
    ];
    where.hidden = !free.length;
    drawWhere([free.map((each) => [each.name, each.color]), seat], () =>
      options(t("ui.join.which"), entries, seat, chooseSeat),
    );
    drawColors([color, taken], () =>
      colorPicker(color, taken, (picked) => {
        wantedColor = picked;
        draw(live.state);
      }),
    );
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const isFirst = !ownSeats(live.state).count;
    if (!(await act("/api/sit", { name: name.value.trim(), color, seat }))) return;
    if (isFirst) setPref("name", name.value.trim());
    go("");
  }

  const submit = button(t("ui.join.sit"), null, { type: "submit", kind: "primary big", icon: "check" });
  const leave = !live.me.at_table && button(t("ui.join.leave"), leaveTable, { kind: "quiet danger" });
  const form = h("form.card.stack", { onsubmit }, another, field(t("ui.join.name"), name), where, colors, submit);
  fill(element, h(".stack.narrow", title, own, form, h("a.button.quiet", { href: "#/" }, t("ui.join.skip")), leave));
  return watch("state", draw);
}
