// Setting up a game. It starts out as the last one, so that playing again with a change is quick.

import { get } from "../api.js";
import { confirmed, labelled, options, submitButton, toggle } from "../controls.js";
import { fill, h, refill, together } from "../dom.js";
import { createInvite } from "../game/invite.js";
import { act, live, offerOf, on, watch } from "../live.js";
import { picture } from "../pickers.js";
import { go } from "../router.js";
import { isRunning, mayStartGame } from "../seats.js";
import { say, t } from "../text.js";
import { toast } from "../toast.js";
import { createHouseRules } from "./house-rules.js";
import { mount as mountJoin } from "./join.js";
import { createMinutes } from "./minutes.js";
import { createRoster } from "./roster.js";

/** @param {Offer} offer @param {HTMLElement} minutes */
function gameCard({ name, title, picture: emblem, players: [least, most] }, minutes) {
  const label = [
    picture(emblem),
    h("span", h("b", say(title)), h("small.muted", t("ui.setup.players", { least, most })), minutes),
  ];
  return { value: name, label };
}

/** @param {HTMLElement} element */
export async function mount(element) {
  if (!live.me.joined) return mountJoin(element);
  const openedOn = live.state.game_id;
  /** @type {LatestGame} */
  const latest = openedOn === null ? await get("/api/games/latest") : live.state;
  let isStarting = false;
  let name = latest.game;
  let [dice, pawns] = [latest.dice ?? "table", latest.pawns];
  const game = () => offerOf(name) ?? live.catalog.games[0];
  const [games, problem] = [h(".games"), h("p.notice.bad", { role: "status" })];
  const start = submitButton(t("ui.setup.start"), { kind: "primary big", icon: "play" });
  const invite = createInvite();
  const roster = createRoster(latest.next_up, game, followRoster);
  const houseRules = createHouseRules(latest.options, game, roster.request, draw);
  const minutes = createMinutes();

  function drawProblem() {
    const [least, most] = game().players;
    const fits = roster.count() >= least && roster.count() <= most;
    const twin = roster.twin();
    const why =
      (!mayStartGame(live.state) && t("ui.setup.hosts_only")) ||
      (!fits && t("ui.setup.count", { title: game().title, least, most })) ||
      (twin && t("ui.setup.twins", { name: twin }));
    fill(problem, why).hidden = !why;
    start.disabled = isStarting || Boolean(why);
  }

  /** Redraws all that depends on who plays. */
  function followRoster() {
    const { players } = roster.request();
    houseRules.draw(minutes.label("short"));
    minutes.show("start", game(), players, houseRules.request(game()));
    for (const offer of live.catalog.games) minutes.show(`game ${offer.name}`, offer, players, houseRules.request(offer));
    minutes.show("short", game(), players, houseRules.request(game(), game().short_game));
    drawProblem();
  }

  function draw() {
    /** @param {string} chosen */
    const choose = (chosen) => {
      name = chosen;
      draw();
    };
    const cards = () => live.catalog.games.map((offer) => gameCard(offer, minutes.label(`game ${offer.name}`)));
    refill(games, [live.catalog.games], () => options(t("ui.setup.which"), cards(), game().name, choose));
    roster.draw();
  }

  async function onsubmit() {
    if (isRunning(live.state) && !(await confirmed(t("ui.menu.new"), t("ui.setup.replace"), t("ui.setup.start"))))
      return;
    start.disabled = isStarting = true;
    const request = { game: game().name, ...roster.request(), options: houseRules.request(game()), dice, pawns };
    if (await act("/api/games", request)) return go("");
    isStarting = false;
    drawProblem();
  }

  fill(
    element,
    h(
      "form.stack",
      { onsubmit },
      h("h1", t("ui.menu.new")),
      h("section.card.stack", games, houseRules.short),
      roster.element,
      invite.element,
      h(
        "section.card.stack",
        options(t("ui.setup.die"), labelled("ui.setup.die", ["table", "real"]), dice, (value) => (dice = value)),
        toggle(t("ui.setup.pawns"), pawns, (isOn) => (pawns = isOn), t("ui.setup.pawns.help")),
        houseRules.headStart,
        houseRules.more,
      ),
      problem,
      minutes.label("start"),
      start,
    ),
  );
  /** @param {State} state */
  const follow = ({ game_id, next_up, table }) => {
    if (isStarting) return;
    if (game_id !== null && game_id !== openedOn) {
      toast(t("ui.setup.began"));
      return go("");
    }
    invite.update(live.me.host && live.me.at_table && table.phones);
    roster.follow(next_up);
    draw();
  };
  return together(watch("state", follow), on("catalog", draw), minutes.stop);
}
