// Set-up's house rules: the short game, a head start for the youngest, and each rule by itself.

import { field, toggle } from "../controls.js";
import { h, refill } from "../dom.js";
import { say, t } from "../text.js";

/** @typedef {Record<string, boolean | number>} Chosen */
/** @typedef {{ players: { name: string, bot: string | null }[], first: number }} LineUp */

/**
 * The rules start out as the last game's.
 * @param {State["options"]} lastOptions
 * @param {() => Offer} currentGame
 * @param {() => LineUp} currentLineUp
 * @param {() => void} onChange
 */
export function createHouseRules(lastOptions, currentGame, currentLineUp, onChange) {
  const last = Object.entries(lastOptions);
  /** @type {Chosen} */
  let rules = Object.fromEntries(last.map(([rule, value]) => [rule, Array.isArray(value) ? Math.max(...value) : value]));
  let hasHeadStart = last.some(([, value]) => Array.isArray(value) && new Set(value).size > 1);
  const [short, headStart, list] = [h("div"), h("div"), h(".stack")];
  const more = h("details", { open: last.some(([, value]) => value) }, h("summary", t("ui.house_rules")), list);

  /** @param {Chosen} changes */
  function set(changes) {
    rules = { ...rules, ...changes };
    onChange();
  }

  /**
   * The rule that can be made easier for one player, and its number for the others.
   * @param {Offer} offer
   * @param {State["options"]} chosen
   */
  function handicap(offer, chosen) {
    const [rule, counted] = Object.entries(offer.counted_rules).find(([, each]) => each.per_player) ?? [];
    if (!rule || !counted) return null;
    const others = Number(chosen[rule] || counted.most);
    return others > counted.least ? { rule, others } : null;
  }

  /**
   * The `options` with which a game would start, if these `changes` were made as well.
   * @param {Offer} offer
   * @param {Offer["short_game"]} [changes]
   */
  function request(offer, changes) {
    const chosen = { ...rules, ...changes };
    /** @type {State["options"]} */
    const options = Object.fromEntries(offer.house_rules.filter((rule) => chosen[rule]).map((rule) => [rule, chosen[rule]]));
    const easier = hasHeadStart && handicap(offer, chosen);
    const { players, first } = currentLineUp();
    if (easier) options[easier.rule] = players.map((_, index) => easier.others - Number(index === first));
    return options;
  }

  /** @param {string} rule */
  function houseRule(rule) {
    const value = rules[rule];
    const count = currentGame().counted_rules[rule];
    /** @param {boolean} isOn */
    const flip = (isOn) => set({ [rule]: isOn && count ? count.usual : isOn });
    /** @param {{ target: HTMLInputElement }} event */
    const onchange = ({ target }) => target.reportValidity() && set({ [rule]: target.valueAsNumber });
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

  /** @param {HTMLElement} shortMinutes says how long the short game would take. */
  function draw(shortMinutes) {
    const { short_game: preset, short_game_help: help, house_rules: offered } = currentGame();
    const presets = Object.entries(preset ?? {});
    const isShort = presets.every(([rule, value]) => rules[rule] === value);
    /** @param {boolean} isOn */
    const shorten = (isOn) => set(Object.fromEntries(presets.map(([rule, value]) => [rule, isOn && /** @type {Chosen[string]} */ (value)])));
    short.hidden = !presets.length;
    refill(short, [presets, help, isShort], () => {
      const control = toggle(t("ui.setup.short"), isShort, shorten, say(help));
      control.querySelector(".grow")?.append(shortMinutes);
      return control;
    });

    const { players, first } = currentLineUp();
    const easier = handicap(currentGame(), rules);
    const name = players[first]?.name;
    /** @param {boolean} isOn */
    const give = (isOn) => {
      hasHeadStart = isOn;
      onChange();
    };
    headStart.hidden = !easier || !name;
    refill(headStart, [easier, name], () => {
      if (!easier) return null;
      const key = `ui.rule.${easier.rule}.youngest`;
      return toggle(t(key), hasHeadStart, give, t(`${key}.help`, { name, count: easier.others - 1, others: easier.others }));
    });

    more.hidden = !offered.length;
    refill(list, [offered, offered.map((rule) => Boolean(rules[rule])), isShort && presets], () => offered.map(houseRule));
  }

  return { short, headStart, more, draw, request };
}
