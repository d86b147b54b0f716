// Running the table: the game and its seats, the phones, the two codes, and shutting down.

import { complain, get, post, remove, request } from "../api.js";
import { badge } from "../badge.js";
import { button, confirmed, field, iconButton, openDialog, toggle } from "../controls.js";
import { fill, h, region } from "../dom.js";
import { askWhoPlays, botName, mayChangeSeat, phoneName } from "../game/who-plays.js";
import { confirmedForPhone, makeHost } from "../hosts.js";
import { icon } from "../icons.js";
import { act, live, refreshMe, watch } from "../live.js";
import { setPref } from "../prefs.js";
import { mountAsking } from "../screens/asking.js";
import { askForm } from "../screens/join.js";
import { isRunning } from "../seats.js";
import { say, t } from "../text.js";
import { toast } from "../toast.js";
import { card, empty, frame, load } from "./frame.js";
import { thePeople } from "./people.js";

const fetchGuests = async () => {
  const [{ phones }, { people }, invite] = await Promise.all([get("/api/phones"), get("/api/people"), get("/api/invite")]);
  return { phones, people, invite };
};

/** @param {Player} seat @param {(Phone | Me)[]} phones */
function playedAt({ bot, phone }, phones) {
  const holder = phones.find(({ id }) => id === phone);
  if (bot) return botName(bot);
  return holder ? phoneName(holder) : t(phone ? "actor.phone" : "page.host.nobody");
}

async function abandon() {
  const { game_id } = live.state;
  const isSure = await confirmed(t("ui.abandon"), t("ui.abandon.sure"), t("ui.abandon"));
  if (isSure && live.state.game_id === game_id) await act("/api/abandon");
}

/** @param {State} state @param {(Phone | Me)[]} phones */
function theGame(state, phones) {
  if (!isRunning(state)) return empty("dice", t("page.host.no_game"), h("a.button.primary", { href: "#/new" }, icon("plus"), t("ui.menu.new")));
  const { paused } = state;

  /** @param {Player} seat @param {number} index */
  function seatRow(seat, index) {
    const keyed = { "data-key": `seat-${index}`, "aria-label": `${t("page.change")}: ${seat.name}` };
    return h(
      "li.row.nowrap",
      badge(seat),
      h(".grow.stack.entry", h("bdi.name", seat.name), h("span.muted.small", playedAt(seat, phones))),
      mayChangeSeat(state, index) && button(t("page.change"), () => askWhoPlays(index), keyed),
    );
  }

  const look = { icon: paused ? "play" : "pause", kind: paused && "primary", "data-key": "pause" };
  return [
    h(".row", h("b.clipped", say(state.title)), paused && h("span.chip", icon("pause"), t("ui.turn.paused"))),
    h("ul.list", state.players.map(seatRow)),
    h(
      ".actions",
      button(t(paused ? "ui.resume" : "ui.pause"), () => act("/api/pause", { paused: !paused }), look),
      button(t("ui.abandon"), abandon, { kind: "danger", icon: "flag", "data-key": "abandon" }),
    ),
  ];
}

/** @param {State} state @param {Phone[]} phones */
function thePhones({ players }, phones) {
  /** @param {Phone} phone */
  function row(phone) {
    const [{ id, host, screen }, name] = [phone, phoneName(phone)];
    const [removal, demotion] = [t("page.host.remove", { phone: name }), t("page.host.unmake.named", { phone: name })];

    async function dismiss() {
      if (!(await confirmedForPhone(id, removal, t("page.host.remove.sure"), t("page.remove")))) return;
      if (id === live.me.id) setPref("joined", false); // Or the page would say that a host had removed this phone.
      if (await remove(`/api/phones/${id}`)) await refreshMe();
    }

    async function makeGuest() {
      if (await confirmedForPhone(id, demotion, t("page.host.unmake.sure"), t("page.host.unmake"))) await post(`/api/phones/${id}/host`, { host: false });
    }

    const seats = players.filter((seat) => seat.phone === id).map((seat) => [" · ", h("bdi", seat.name)]);
    const role = t(host ? "page.host.host" : screen ? "page.host.watches" : "page.host.guest");
    const label = host ? demotion : t("page.host.make.named", { phone: name });
    const change = () => (host ? makeGuest() : makeHost(id, name));
    return h(
      "li.stack.tight",
      h(
        ".row.nowrap",
        h("span.lamp", icon(host ? "key" : screen ? "tv" : "phone")),
        h(".grow.stack.entry", h("b", name), h("span.muted.small.clipped", role, seats)),
        iconButton("trash", removal, dismiss, { "data-key": `remove-${id}` }),
      ),
      !screen && h(".row.end", button(t(host ? "page.host.unmake" : "page.host.make"), change, { "aria-label": label, "data-key": `host-${id}` })),
    );
  }

  return phones.length ? h("ul.list", phones.map(row)) : h("p.muted", t("page.host.no_phones"));
}

/** @param {Attributes} attributes */
function codeInput(attributes) {
  return h("input", { type: "text", maxlength: 64, autocomplete: "off", autocapitalize: "none", spellcheck: "false", ...attributes });
}

/** @param {string} path @param {string} title The key of the dialog's title. @param {boolean} [isFixed] */
function changeCode(path, title, isFixed) {
  const input = codeInput({ placeholder: t("page.host.code.random") });

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const code = input.value.trim();
    if (/[^ -~]/.test(code)) return toast(t("page.host.code.plain"), "bad");
    if (!(await post(path, code ? { code } : {}))) return;
    dialog.close();
    toast(t("page.saved"));
  }

  const buttons = h(".row.end", button(t("ui.cancel"), () => dialog.close()), button(t("page.change"), null, { type: "submit", kind: "primary" }));
  const help = [h("p", t(`${title}.help`)), isFixed && h("p.notice.small", t("page.host.code.fixed"))];
  const dialog = openDialog(t(title), h("form.stack", { onsubmit }, help, field(t("page.host.code.new"), input), buttons));
}

/** @param {Invite & { mark: string }} invite @param {boolean} isOpen @param {(isOpen: boolean) => unknown} open */
function theInvitation(invite, isOpen, open) {
  return [
    h(
      ".invitation",
      h("img", { src: `/api/invite.svg?mark=${invite.mark}`, alt: t("ui.invite.picture"), width: 180, height: 180 }),
      h(".stack.tight", h("p.small", t("ui.invite.how", { address: new URL(invite.url).host })), h("b.code", invite.code), h("p.muted.small", t("page.host.invite.power"))),
    ),
    toggle(t("page.host.on_tv"), isOpen, open, t("page.host.on_tv.help")),
    h(
      ".actions",
      button(t("page.host.invite.change"), () => changeCode("/api/invite/code", "page.host.invite.change"), { "data-key": "invitation" }),
      h("a.button", { href: "#/tv", "data-key": "tv" }, icon("tv"), t("ui.menu.tv")),
    ),
  ];
}

/** The table code is shown only on request, because this page is held out for guests to scan. */
function theTableCode() {
  async function show() {
    const answer = await get("/api/code").catch(complain);
    if (!answer) return;
    const change = () => {
      dialog.close();
      changeCode("/api/code", "page.host.code", answer.fixed);
    };
    const dialog = openDialog(t("page.host.table_code"), h("b.code", answer.code), button(t("page.host.code"), change));
  }
  return [h("p.muted", t("page.host.code.power")), button(t("page.host.code.show"), show, { icon: "key" })];
}

/** @param {HTMLElement} body */
function shutDown(body) {
  async function ask() {
    if (!(await confirmed(t("page.host.off"), t("page.host.off.sure"), t("page.host.off"))) || !(await post("/api/power-off"))) return;
    const farewell = h(".card", { tabindex: -1 }, empty("house", t("page.host.off.done")));
    fill(body, farewell);
    farewell.focus();
  }
  return button(t("page.host.off"), ask, { kind: "danger", icon: "power" });
}

/** A guest who gives the code becomes a host, and then the page is mounted again. */
function askForCode() {
  const [input, problem] = [codeInput({ required: true }), h("p.notice.bad", { role: "alert", hidden: true })];

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    try {
      const { host } = await request("POST", "/api/join", { code: input.value.trim() });
      if (!host) fill(problem, t("page.host.only_invitation")).hidden = false;
      await refreshMe();
    } catch (error) {
      fill(problem, error.message).hidden = false;
    }
  }

  const enter = button(t("page.be_host"), null, { type: "submit", kind: "primary", icon: "key" });
  return h("form.card.stack", { onsubmit, oninput: () => (problem.hidden = true) }, empty("house", t("page.host.locked")), field(t("page.host.table_code"), input), problem, enter);
}

/** @param {HTMLElement} body @param {{ phones: Phone[], people: KnownPerson[], invite: Invite, mark: string }} guests */
function run(body, guests) {
  const [game, phones, people, invitation] = [h(".stack"), h(".stack"), h(".stack"), h(".stack")];
  const [drawGame, drawPhones, drawPeople, drawInvitation] = [game, phones, people, invitation].map(region);
  let [wanted, refusals] = [guests.mark, 0];

  /** @param {boolean} isOpen */
  async function open(isOpen) {
    if (!(await act("/api/invite", { open: isOpen }))) refusals += 1;
    draw(live.state);
  }

  /** @param {string} mark */
  async function refetch(mark) {
    wanted = mark;
    const fresh = await fetchGuests().catch(() => null);
    if (wanted !== mark) return;
    if (!fresh) return (wanted = "");
    guests = { ...fresh, mark };
    draw(live.state);
  }

  /** @param {State} state */
  function draw(state) {
    const { table, players } = state;
    if (table.phones !== wanted) refetch(table.phones);
    const seats = players.map(({ name, color, bot, phone }) => [name, color, bot, phone]);
    // A browser on the table's own machine is a host without being on the list.
    const candidates = [live.me, ...guests.phones.filter(({ id, screen }) => !screen && id !== live.me.id)];
    drawGame([state.game_id, isRunning(state), state.paused, state.position?.ranking, seats, guests.phones], () => theGame(state, candidates));
    drawPhones([seats, guests.phones], () => thePhones(state, guests.phones));
    drawPeople(guests.people, () => thePeople(guests.people));
    drawInvitation([guests.invite, table.invite_open, refusals], () => theInvitation({ ...guests.invite, mark: guests.mark }, table.invite_open, open));
  }

  fill(
    body,
    card(t("ui.menu.game"), game),
    card(t("page.host.phones"), phones),
    card(t("page.host.invite"), invitation),
    card(t("page.host.table_code"), theTableCode()),
    card(t("page.people"), people),
    live.state.table.can_power_off && shutDown(body),
  );
  return watch("state", draw);
}

/** @param {HTMLElement} element */
export async function mount(element) {
  const { body } = await frame(element, t("ui.menu.host"));
  if (!live.me.host) return mountAsking(body, "host", () => (live.me.no_host_yet ? [askForm("host"), askForCode()] : [askForCode(), askForm("host")]));
  const fetcher = async () => ({ mark: live.state.table.phones, ...(await fetchGuests()) });
  return load(body, fetcher, (guests) => run(body, guests));
}
