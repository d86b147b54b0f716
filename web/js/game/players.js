// Each player's standing: where they are, what holds them up, and their chance of winning.

import { badge, chip } from "../badge.js";
import { h, refill } from "../dom.js";
import { icon } from "../icons.js";
import { holds } from "../seats.js";
import { say, t } from "../text.js";
import { chanceText } from "./odds.js";

/** @param {number} index */
const placeName = (index) => t("ui.place", { place: { key: `place.${index + 1}` } });

/** @param {State} state @param {number} index */
function standing({ position, standings }, index) {
  const ranking = position?.ranking ?? [];
  const { where, notes } = standings[index];
  return [
    h("span.muted", say(where)),
    ranking.includes(index) && chip("trophy", placeName(ranking.indexOf(index)), "good"),
    notes.map((note) => chip(note.icon, say(note.say), note.bad ? "bad" : "")),
  ];
}

export function createPlayers() {
  const element = h("section.stack.tight.standings", { "aria-label": t("ui.players") });

  /** @param {View} view @param {Chances | null | undefined} odds @param {number} index */
  function card({ state, settled, actor }, odds, index) {
    const seat = state.players[index];
    const chance = odds?.win[index] ?? 0;
    return h(
      "li.seat",
      { "aria-current": index === actor || null },
      badge(seat),
      h(
        ".row.nowrap",
        h("bdi.name", seat.name),
        seat.bot && [icon("bot"), h("span.sr-only", t("ui.bot"))],
        holds(seat) && !seat.bot && [icon("phone"), h("span.sr-only", t("ui.player.here"))],
      ),
      h(".row.small", settled && standing(settled, index)),
      odds &&
        h(
          ".odds.small",
          h("span.meter", h("i", { style: { width: `${100 * chance}%`, background: seat.color } })),
          h("span.sr-only", t("ui.odds")),
          chanceText(chance),
        ),
    );
  }

  /** @param {View} view @param {Chances | null} [odds] */
  function update(view, odds) {
    const { state, settled, actor } = view;
    const left = view.told.findLast((beat) => "rounds_left" in beat)?.rounds_left ?? settled?.rounds_left ?? 0;
    refill(element, [state.players, settled?.version, actor, odds, left, state.players.map(holds)], () => [
      left > 0 &&
        state.countdown &&
        h(
          "p.notice.countdown",
          { class: left <= 5 && "bad" },
          h("img", { src: `/api/pictures/${state.countdown.picture}.svg`, alt: "" }),
          t(state.countdown.say.key, { count: left }),
        ),
      h(
        "ul.seats",
        state.players.map((_, index) => card(view, odds, index)),
      ),
      odds &&
        h(
          "p.muted.small.center",
          odds.exact ? t("ui.odds.exact") : t("ui.odds.margin", { count: Math.max(1, Math.round(100 * odds.margin)) }),
          state.has_questions && ` ${t("ui.odds.questions")}`,
        ),
    ]);
  }

  return { element, update };
}
