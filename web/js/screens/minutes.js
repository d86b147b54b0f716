// How many minutes each choice in set-up would take. The table works them out, one at a time.

import { get, LONG_PATIENCE_MS } from "../api.js";
import { fill, h } from "../dom.js";
import { live } from "../live.js";
import { t } from "../text.js";

export function createMinutes() {
  /** @type {Map<string, HTMLElement>} */
  const labels = new Map();
  /** The question that each label is to answer. @type {Map<string, string | null>} */
  const wanted = new Map();
  /** Minutes by pace, or null if the table could not say. @type {Map<string, Record<string, number> | null>} */
  const answers = new Map();
  let isAsking = false;

  /** The element that shows the minutes of one choice. @param {string} choice */
  function label(choice) {
    const element = labels.get(choice) ?? h("small.minutes");
    labels.set(choice, element);
    return element;
  }

  async function refresh() {
    for (const [choice, query] of wanted) {
      const count = query && answers.get(query)?.[live.state.table.pace];
      // A blank keeps the line's height, so that nothing moves under a finger when the answer comes.
      fill(label(choice), count ? t("ui.setup.minutes", { count }) : "\u00a0");
    }
    const next = [...wanted.values()].find((query) => query && !answers.has(query));
    if (!next || isAsking) return;
    isAsking = true;
    const answer = await get(`/api/minutes?${next}`, LONG_PATIENCE_MS).catch(() => null);
    answers.set(next, answer?.minutes ?? null);
    isAsking = false;
    refresh();
  }

  /**
   * Has a choice's label show the length of this game. It stays blank if the game is not for these players.
   * @param {string} choice
   * @param {Offer} offer
   * @param {{ bot: string | null }[]} players
   * @param {State["options"]} options
   */
  function show(choice, { name, players: [least, most] }, players, options) {
    const bots = players.filter((player) => player.bot).length;
    const query = new URLSearchParams({ game: name, players: `${players.length}`, bots: `${bots}`, options: JSON.stringify(options) });
    wanted.set(choice, players.length >= least && players.length <= most ? `${query}` : null);
    refresh();
  }

  return { label, show, stop: () => wanted.clear() };
}
