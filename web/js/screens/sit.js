// A phone that has joined takes its seats: in the next game, or in the one that is being played.

import { playerTag } from "../badge.js";
import { answerButton, askInDialog, button, field, iconButton, linkButton, openDialog, options, submitButton } from "../controls.js";
import { fill, h, refill } from "../dom.js";
import { nameSoundForm } from "../game/name-sound.js";
import { removePhone } from "../hosts.js";
import { act, live, watch } from "../live.js";
import { colorPicker, freeColor, nameInput } from "../pickers.js";
import { prefs, setPref } from "../prefs.js";
import { go } from "../router.js";
import { holds, isRunning, sameName } from "../seats.js";
import { t } from "../text.js";
import { toast } from "../toast.js";

const leaveTable = () => removePhone(live.me.id, t("ui.join.leave"), t("ui.join.leave_sure"), t("ui.join.leave"));

/** @param {State} state */
const playingNow = (state) => (isRunning(state) ? state.players : []);

/** Whoever has this name and plays on another phone. @param {State} state @param {string} name */
const namesake = (state, name) =>
  [...playingNow(state), ...state.lobby].find((each) => each.phone && !holds(each) && sameName(each.name, name));

/**
 * Asks whether this is the person of that name. Resolves to "yes", to "no", or to "" if the question is closed.
 * @param {"is_you" | "is_seat"} question @param {Named} person
 */
function askIfSame(question, { name }) {
  const text = (part = "") => t(`ui.join.${question}${part}`, { name });
  const yes = answerButton(text(".yes"), "yes", { kind: question === "is_you" && "primary" });
  return askInDialog(text(), text(".help"), yes, answerButton(text(".no"), "no"));
}

/** @param {Named} seat */
function soundButton({ name }) {
  const label = `${t("ui.name_sound")}: ${name}`;
  function open() {
    const person = [...live.state.next_up, ...live.state.sitting_out].find((each) => each.person && sameName(each.name, name));
    if (!person?.person) return;
    const dialog = openDialog(name, nameSoundForm(person.person, person, () => dialog.close()));
  }
  return iconButton("sound", label, open);
}

/** @param {State} state */
function ownSeats(state) {
  const playing = playingNow(state).filter(holds);
  const waiting = state.lobby.filter((seat) => holds(seat) && !playing.some(({ name }) => sameName(name, seat.name)));
  return { playing, waiting, count: playing.length + waiting.length };
}

/** @param {ReturnType<typeof ownSeats>} seats */
function seatList({ playing, waiting }) {
  /** @param {Named} seat @param {...Child} rest */
  const row = (seat, ...rest) => h("li.row.nowrap", h(".grow", playerTag(seat)), soundButton(seat), rest);
  /** @param {Sitter} sitter */
  const stand = ({ name }) => iconButton("close", t("ui.join.stand", { name }), () => act("/api/stand", { name }));
  return h(
    ".card.stack",
    h(
      "ul.list",
      playing.map((seat) => row(seat, h("span.chip.good", t("ui.join.playing")))),
      waiting.map((seat) => row(seat, h("span.chip", t("ui.join.next")), stand(seat))),
    ),
    linkButton(t("ui.join.to_game"), "", { kind: "primary big", icon: "play" }),
  );
}

/** @param {HTMLElement} element */
export function mountSeats(element) {
  const [title, own, another, where, colors] = [h("h1"), h("div"), h("h2"), h("div"), h("div")];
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
  let isSending = false;

  /** @param {number | null} index */
  function chooseSeat(index) {
    [wantedSeat, wantedColor] = [index, undefined];
    const player = index === null ? null : live.state.players[index];
    if (player && (player.phone || ["", suggested].includes(name.value))) name.value = suggested = player.name;
    draw(live.state);
  }

  /** @param {State} state */
  function draw(state) {
    const mine = ownSeats(state);
    fill(title, t(mine.count ? "ui.menu.seat" : "ui.join.sit_title"));
    fill(another, t("ui.join.another")).hidden = !mine.count;
    own.hidden = !mine.count;
    refill(
      own,
      [...mine.playing, null, ...mine.waiting].map((each) => [each?.name, each?.color_name]),
      () => seatList(mine),
    );

    const offered = playingNow(state)
      .map((player, index) => ({ ...player, index }))
      .filter((player) => !holds(player) && !state.position?.ranking.includes(player.index));
    // A seat that another phone holds is offered only to the person whose seat it is.
    /** @param {Player & { index: number }} player */
    const isMeant = (player) =>
      wantedSeat === undefined || player.phone ? sameName(player.name, name.value) : player.index === wantedSeat;
    const taking = offered.find(isMeant);
    const before = taking ?? state.next_up.find((each) => sameName(each.name, name.value));
    const others = taking
      ? state.players.filter((_, index) => index !== taking.index)
      : state.next_up.filter((each) => each !== before);
    const taken = others.map((each) => each.color_name);
    if (wantedColor && taken.includes(wantedColor) && !isSending) {
      toast(t("ui.join.color_gone", { color: t(`color.${wantedColor}`) }), "bad");
      wantedColor = undefined;
    }
    seat = taking?.index ?? null;
    color = wantedColor ?? before?.color_name ?? freeColor(taken);

    const entries = [
      ...offered.map((player) => ({ value: player.index, label: playerTag(player) })),
      { value: null, label: t("ui.join.wait") },
    ];
    where.hidden = !offered.length;
    colors.hidden = Boolean(namesake(state, name.value));
    refill(where, [offered.map((each) => [each.name, each.color]), seat, wantedSeat], () =>
      options(t("ui.join.which"), entries, seat, chooseSeat),
    );
    refill(colors, [color, taken], () =>
      colorPicker(color, taken, (picked) => {
        wantedColor = picked;
        draw(live.state);
      }),
    );
  }

  async function onsubmit() {
    const isFirst = !ownSeats(live.state).count;
    const other = namesake(live.state, name.value);
    const answer = other && (await askIfSame("is_you", other));
    if (answer === "no") toast(t("ui.join.other_name"));
    if (other && answer !== "yes") return name.focus();
    const sitting = seat === null ? null : live.state.players[seat];
    if (!other && sitting?.person && !sameName(sitting.name, name.value)) {
      const isThem = await askIfSame("is_seat", sitting);
      if (!isThem) return;
      if (isThem === "yes") name.value = sitting.name;
    }
    isSending = true;
    const isDone = await act("/api/sit", { name: name.value.trim(), ...(other ? { claim: true } : { color, seat }) });
    isSending = false;
    if (!isDone) return draw(live.state);
    if (isFirst) setPref("name", name.value.trim());
    go("");
  }

  const submit = submitButton(t("ui.join.sit"), { kind: "primary big", icon: "check" });
  const leave = !live.me.at_table && button(t("ui.join.leave"), leaveTable, { kind: "quiet danger" });
  const form = h("form.card.stack", { onsubmit }, another, field(t("ui.join.name"), name), where, colors, submit);
  fill(element, h(".stack.narrow", title, own, form, linkButton(t("ui.join.skip"), "", { kind: "quiet" }), leave));
  return watch("state", draw);
}
