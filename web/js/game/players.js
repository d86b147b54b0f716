// Each player's standing: where they are, what holds them up, and their chance of winning.

import { badge } from "../badge.js";
import { h, region } from "../dom.js";
import { icon } from "../icons.js";
import { holds } from "../seats.js";
import { t } from "../text.js";
import { chanceText } from "./odds.js";

const chip = (picture, text, tone) => h("span.chip", { class: tone }, icon(picture), text);

export const savedCount = (spaces) => spaces.filter((space) => space.startsWith("saved")).length;

const placeName = (index) => t("ui.place", { place: { key: `place.${index + 1}` } });

function whereabouts(state, spaces) {
  if (state.position.misses) return spaces[0] === "0" ? t("ui.player.start") : t("space.number", { number: spaces[0] });
  return t("ui.player.saved", { count: savedCount(spaces) });
}

function standing(settled, index) {
  const { ranking, misses, stuck } = settled.position;
  const { captures } = settled.players[index];
  const inMud = stuck?.[index].filter(Boolean).length;
  return [
    ranking.includes(index) && chip("trophy", placeName(ranking.indexOf(index)), "good"),
    misses?.[index] > 0 && chip("clock", t("ui.player.misses", { count: misses[index] }), "bad"),
    inMud > 0 && chip("mud", t("ui.player.stuck", { count: inMud }), "bad"),
    captures > 0 && chip("capture", t("ui.player.captures", { count: captures })),
  ];
}

export function createPlayers() {
  const element = h("section.stack.tight.standings", { "aria-label": t("ui.players") });
  const draw = region(element);

  function card({ state, settled, places, actor }, odds, index) {
    const seat = state.players[index];
    const chance = odds?.win[index];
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
      h(".row.small", h("span.muted", whereabouts(state, places[index])), settled && standing(settled, index)),
      odds &&
        h(
          ".odds.small",
          h("span.meter", h("i", { style: { width: `${100 * chance}%`, background: seat.color } })),
          h("span.sr-only", t("ui.odds")),
          chanceText(chance),
        ),
    );
  }

  function update(view, odds) {
    const { state, settled, places, actor } = view;
    const left = view.told.findLast((beat) => "rounds_left" in beat)?.rounds_left ?? settled?.rounds_left;
    draw([state.players, settled?.version, places, actor, odds, left, state.players.map(holds)], () => [
      left > 0 &&
        h(
          "p.notice.zombies",
          { class: left <= 5 && "bad" },
          h("img", { src: "/api/pictures/zombie.svg", alt: "" }),
          t("ui.zombies", { count: left }),
        ),
      h(
        "ul.seats",
        state.players.map((_, index) => card(view, odds, index)),
      ),
      odds &&
        h(
          "p.muted.small.center",
          odds.exact ? t("ui.odds.exact") : t("ui.odds.margin", { count: Math.max(1, Math.round(100 * odds.margin)) }),
        ),
    ]);
  }

  return { element, update };
}
