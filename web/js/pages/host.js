// Running the table: the game and its seats, the phones, the two codes, and shutting down.

import { get, post } from "../api.js";
import { badge, chip } from "../badge.js";
import { button, confirmed, iconButton, linkButton } from "../controls.js";
import { fill, h, refill } from "../dom.js";
import { askWhoPlays, botName, mayChangeSeat, phoneName } from "../game/who-plays.js";
import { abandon, confirmedForPhone, makeHost, removePhone } from "../hosts.js";
import { act, live, watch } from "../live.js";
import { mountAsking } from "../screens/asking.js";
import { askForm } from "../screens/join.js";
import { isRunning } from "../seats.js";
import { say, t } from "../text.js";
import { askForCode, theInvitation, theTableCode } from "./codes.js";
import { card, empty, frame, lamp, load } from "./frame.js";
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

/** @param {State} state @param {(Phone | Me)[]} phones */
function theGame(state, phones) {
  if (!isRunning(state)) return empty("dice", t("page.host.no_game"), linkButton(t("ui.menu.new"), "new", { kind: "primary", icon: "plus" }));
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
    h(".row", h("b.clipped", say(state.title)), paused && chip("pause", t("ui.turn.paused"))),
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

    const dismiss = () => removePhone(id, removal, t("page.host.remove.sure"), t("page.remove"));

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
        lamp(host ? "key" : screen ? "tv" : "phone"),
        h(".grow.stack.entry", h("b", name), h("span.muted.small.clipped", role, seats)),
        iconButton("trash", removal, dismiss, { "data-key": `remove-${id}` }),
      ),
      !screen && h(".row.end", button(t(host ? "page.host.unmake" : "page.host.make"), change, { "aria-label": label, "data-key": `host-${id}` })),
    );
  }

  return phones.length ? h("ul.list", phones.map(row)) : h("p.muted", t("page.host.no_phones"));
}

/** @param {HTMLElement} body */
function shutDown(body) {
  async function ask() {
    if (!(await confirmed(t("page.host.off"), t("page.host.off.sure"))) || !(await post("/api/power-off"))) return;
    const farewell = h(".card", { tabindex: -1 }, empty("house", t("page.host.off.done")));
    fill(body, farewell);
    farewell.focus();
  }
  return button(t("page.host.off"), ask, { kind: "danger", icon: "power" });
}

/** @param {HTMLElement} body @param {{ phones: Phone[], people: KnownPerson[], invite: Invite, mark: string }} guests */
function run(body, guests) {
  const [game, phones, people, invitation] = [h(".stack"), h(".stack"), h(".stack"), h(".stack")];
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
    refill(game, [state.game_id, isRunning(state), state.paused, state.position?.ranking, seats, guests.phones], () => theGame(state, candidates));
    refill(phones, [seats, guests.phones], () => thePhones(state, guests.phones));
    refill(people, guests.people, () => thePeople(guests.people));
    refill(invitation, [guests.invite, table.invite_open, refusals], () => theInvitation({ ...guests.invite, mark: guests.mark }, table.invite_open, open));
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
export function mount(element) {
  const { body } = frame(element, t("ui.menu.host"));
  if (!live.me.host) return mountAsking(body, "host", () => (live.me.no_host_yet ? [askForm("host"), askForCode()] : [askForCode(), askForm("host")]));
  const fetcher = async () => ({ mark: live.state.table.phones, ...(await fetchGuests()) });
  return load(body, fetcher, (guests) => run(body, guests));
}
