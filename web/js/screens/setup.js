// Setting up a game. It starts out as the last one, so that playing again with a change is quick.

import { button, confirmed, field, options, toggle } from "../controls.js";
import { fill, h, region, together } from "../dom.js";
import { createInvite } from "../game/invite.js";
import { act, live, on, watch } from "../live.js";
import { picture } from "../pickers.js";
import { go } from "../router.js";
import { isRunning, mayStartGame } from "../seats.js";
import { say, t } from "../text.js";
import { toast } from "../toast.js";
import { mount as mountJoin } from "./join.js";
import { createRoster } from "./roster.js";

/** @param {Offer} offer */
function gameCard({ name, title, picture: emblem, players: [least, most] }) {
  const label = [
    picture(emblem),
    h("span", h("b", say(title)), h("small.muted", t("ui.setup.players", { least, most }))),
  ];
  return { value: name, label };
}

/** @param {HTMLElement} element */
export function mount(element) {
  if (!live.me.joined) return mountJoin(element);
  const openedOn = live.state.game_id;
  let isStarting = false;
  let name = live.state.game;
  let rules = { ...live.state.options };
  let dice = live.state.dice ?? "table";
  const game = () => live.catalog.games.find((each) => each.name === name) ?? live.catalog.games[0];
  const [games, short, houseRules, problem] = [
    h(".games"),
    h("div"),
    h(".stack"),
    h("p.notice.bad", { role: "status" }),
  ];
  const [drawGames, drawShort, drawRules] = [region(games), region(short), region(houseRules)];
  const start = button(t("ui.setup.start"), null, { type: "submit", kind: "primary big", icon: "play" });
  const invite = createInvite();
  const roster = createRoster(game, drawProblem);
  const chosenRules = () =>
    Object.fromEntries(Object.entries(rules).filter(([rule, value]) => value && game().house_rules.includes(rule)));

  /** @param {State["options"]} changes */
  function setRules(changes) {
    rules = { ...rules, ...changes };
    draw();
  }

  /** @param {string} rule */
  function houseRule(rule) {
    const value = rules[rule];
    const count = game().counted_rules[rule];
    /** @param {boolean} isOn */
    const flip = (isOn) => setRules({ [rule]: isOn && count ? count.usual : isOn });
    /** @param {{ target: HTMLInputElement }} event */
    const onchange = ({ target }) => target.reportValidity() && setRules({ [rule]: target.valueAsNumber });
    return [
      toggle(t(`ui.rule.${rule}`), value, flip, t(`ui.rule.${rule}.${count ? "offer" : "help"}`)),
      count &&
        Boolean(value) &&
        field(
          t(`ui.rule.${rule}.count`),
          h("input", { type: "number", min: count.least, max: count.most, required: true, value, onchange }),
        ),
    ];
  }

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

  function draw() {
    const { short_game: preset, short_game_help: help, house_rules: offered } = game();
    const presets = Object.entries(preset ?? {});
    const isShort = presets.every(([rule, value]) => rules[rule] === value);
    /** @param {boolean} isOn */
    const shorten = (isOn) => setRules(Object.fromEntries(presets.map(([rule, value]) => [rule, isOn && value])));
    /** @param {string} chosen */
    const choose = (chosen) => {
      name = chosen;
      draw();
    };
    drawGames([live.catalog.games], () =>
      options(t("ui.setup.which"), live.catalog.games.map(gameCard), game().name, choose),
    );
    short.hidden = !presets.length;
    drawShort([presets, help, isShort], () =>
      toggle(t("ui.setup.short"), isShort, shorten, say(help)),
    );
    drawRules([offered, offered.map((rule) => Boolean(rules[rule])), isShort && presets], () => offered.map(houseRule));
    roster.draw();
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (isRunning(live.state) && !(await confirmed(t("ui.menu.new"), t("ui.setup.replace"), t("ui.setup.start"))))
      return;
    start.disabled = isStarting = true;
    if (await act("/api/games", { game: game().name, ...roster.request(), options: chosenRules(), dice })) return go("");
    isStarting = false;
    drawProblem();
  }

  const dieChoices = ["table", "real"].map((value) => ({ value, label: t(`ui.setup.die.${value}`) }));
  const more = h(
    "details",
    { open: Object.keys(chosenRules()).length > 0 },
    h("summary", t("ui.house_rules")),
    houseRules,
  );
  fill(
    element,
    h(
      "form.stack",
      { onsubmit },
      h("h1", t("ui.menu.new")),
      h("section.card.stack", games, short),
      roster.element,
      invite.element,
      h(
        "section.card.stack",
        options(t("ui.setup.die"), dieChoices, dice, (value) => (dice = value)),
        more,
      ),
      problem,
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
  return together(watch("state", follow), on("catalog", draw));
}
