// The one question by which a seat changes hands: "Who plays this seat?" Its answer names a person or a bot.

import { get } from "../api.js";
import { playerTag } from "../badge.js";
import { cancelOr, field, openDialog, options, submitButton } from "../controls.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { act, live, on } from "../live.js";
import { nameInput } from "../pickers.js";
import { isRunning, mayManage, speaksFor } from "../seats.js";
import { t } from "../text.js";

/** One answer. With no `name` and no `bot`, the seat stays only a colour. @typedef {{ label: Child, name?: string, bot?: string, phone?: string | null }} Candidate */

/** @param {Phone | Me} phone */
export function phoneName({ id, name, screen }) {
  if (screen) return t("page.host.screen", { id: id?.slice(0, 4) });
  if (id === live.me.id) return t("page.this_phone");
  return name ? t("page.host.phone_of", { name }) : t("page.host.phone", { id: id?.slice(0, 4) });
}

/** @param {string} level */
export const botName = (level) => (live.state.bot_levels.length === 1 ? t("ui.bot") : `${t("ui.bot")} · ${t(`ui.bot.${level}`)}`);

/** Whether this phone may say who plays a seat. One that has its result is left alone. @param {State} state @param {number} index */
export function mayChangeSeat(state, index) {
  const seat = state.players[index];
  const isOpen = isRunning(state) && !state.position?.ranking.includes(index);
  return isOpen && live.me.joined && (mayManage(seat) || !seat.phone);
}

/** The seat's own player, those who are here without a seat, and the bots. @param {State} state @param {Player} seat @returns {Candidate[]} */
function candidates({ players, next_up, sitting_out, bot_levels }, seat) {
  const unseated = [...next_up, ...sitting_out].filter(({ person }) => person && players.every((each) => each.person !== person));
  const isColor = next_up.some((each) => !each.person && !each.bot && each.name === seat.name);
  const ownPhone = seat.phone ?? next_up.find(({ person }) => person && person === seat.person)?.phone ?? null;
  const own = seat.person ? [{ ...seat, phone: ownPhone }] : [];
  return [
    ...(isColor ? [{ label: playerTag(seat), phone: seat.phone }] : []),
    ...[...own, ...unseated].filter(speaksFor).map((each) => ({ label: h("bdi.name", each.name), name: each.name, phone: each.phone })),
    ...(mayManage(seat) ? bot_levels.map((bot) => ({ label: [icon("bot"), botName(bot)], bot })) : []),
  ];
}

/** A host also says on which phone. A guest's answer is always for its own. */
function phonePicker() {
  /** @param {Phone | Me} phone */
  const entry = (phone) => h("option", { value: phone.id }, phoneName(phone));
  const select = h("select", h("option", { value: "" }, t("page.host.nobody")), entry(live.me));
  const listed = live.me.host ? get("/api/phones") : Promise.resolve({ phones: [] });
  const ready = listed.then(({ phones }) => select.append(...phones.filter(({ id, screen }) => id !== live.me.id && !screen).map(entry)));
  return { select, ready: ready.catch(() => {}) };
}

/** @param {number} index */
export async function askWhoPlays(index) {
  const { select, ready } = phonePicker();
  await ready;
  const { game_id, players } = live.state;
  const seat = players[index];
  if (!seat || document.querySelector("dialog.who-plays")) return;
  const input = nameInput({ required: true });
  const [typed, where] = [field(t("page.people.name"), input), field(t("ui.seat.where"), select)];
  /** @type {Candidate} */
  const newcomer = { label: t("ui.setup.other_person"), name: "", phone: seat.phone === live.me.id ? seat.phone : null };
  const all = candidates(live.state, seat);
  all.splice(all.filter(({ bot }) => !bot).length, 0, newcomer);
  // Nothing is chosen for a phone that is not playing the seat already, or a hasty Save would credit the wrong person.
  let chosen = mayManage(seat) ? all.find(({ bot, name = seat.name }) => (seat.bot ? bot === seat.bot : !bot && name === seat.name)) : undefined;
  const save = submitButton(t("page.save"), { kind: "primary" });

  /** @param {Candidate | undefined} candidate */
  function choose(candidate) {
    chosen = candidate;
    typed.hidden = input.disabled = chosen !== newcomer;
    where.hidden = !live.me.host || !chosen || Boolean(chosen.bot);
    select.value = chosen?.phone ?? "";
    save.disabled = !chosen;
  }

  async function onsubmit() {
    const name = chosen === newcomer ? input.value.trim() : chosen?.name;
    const phone = live.me.host ? select.value || null : live.me.id;
    if (await act(`/api/seats/${index}`, chosen?.bot ? { bot: chosen.bot } : { name, bot: null, phone })) dialog.close();
  }

  choose(chosen);
  const answers = options(t("ui.seat.credit"), all.map((value) => ({ value, label: value.label })), chosen, choose);
  const dialog = openDialog(t("ui.seat.who"), playerTag(seat), h("form.stack", { onsubmit }, answers, typed, where, cancelOr(save)));
  dialog.classList.add("who-plays");
  dialog.addEventListener("close", on("state", (state) => state.game_id !== game_id && dialog.close()));
}
