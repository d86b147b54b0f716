// The moves to choose from: a numbered button for each, and the same number where it lands on the board.

import { complain, get } from "../api.js";
import { button } from "../controls.js";
import { fill, find, h, refill, svg } from "../dom.js";
import { icon } from "../icons.js";
import { live, takesTaps, takeTurn } from "../live.js";
import { say, t } from "../text.js";
import { announce } from "../toast.js";
import { route } from "./marks.js";
import { speak } from "./sound.js";

/** @param {BoardView} board */
export function createChoices(board) {
  const [list, advice, routes, pins] = [h(".choice-list"), h(".advice"), svg("g"), svg("g")];
  const element = h(".choices", { hidden: true }, list, advice);
  board.under.append(routes);
  board.over.append(pins);
  /** @type {State} */
  let state;
  /** @type {string | undefined} */
  let hint;
  /** @type {Choice["move"] | undefined} */
  let picked;
  /** @type {typeof picked} */
  let byButton;
  let mine = false;
  let tapped = "";
  /** @type {Choice[]} */
  let choices = [];

  /** @param {Choice["move"] | null} move */
  const canonical = (move) => state.choices.find((choice) => choice.move === move)?.same_as;
  /** @param {Choice["move"]} move @param {State} [seen] */
  const playMove = (move, seen = state) => takeTurn(seen, "/api/move", { move });

  /** @param {Choice["move"] | undefined} move */
  function pick(move) {
    picked = move;
    for (const node of [...list.children, ...routes.children, ...pins.children]) {
      node.classList.toggle("picked", node.getAttribute("data-move") === String(picked));
    }
  }

  function drawOnBoard() {
    const walks = choices.filter(({ path }) => path.length && path.every((space) => board.data?.points[space]));
    /** @param {Choice} choice @param {number} index */
    const pin = (choice, index) => {
      const [x, y] = board.data.points[choice.path[choice.path.length - 1]];
      const twins = walks.slice(0, index).filter(({ path }) => path.at(-1) === choice.path.at(-1)).length;
      // The number hangs off the ring towards the middle, so it hides neither a rival there nor the board's edge.
      const [dx, dy] = [x, y].map((along) => (along < board.data.size / 2 ? 44 : -44));
      const label = [svg("circle", { r: 36 }), svg("text", { y: 19 }, choices.indexOf(choice) + 1)];
      const number = svg("g", { transform: `translate(${dx * (1 + 1.6 * twins)} ${dy})` }, label);
      const transform = `translate(${x} ${y}) scale(.01)`;
      return svg("g.pin", { "data-move": choice.move, transform }, svg("circle.landing", { r: 48 }), number);
    };
    fill(routes, walks.map(({ move, path }) => route(path.map((space) => board.data.points[space]), 0.58, { "data-move": move })));
    fill(pins, walks.map(pin));
  }

  /** @param {Choice} choice @param {number} index */
  function entry({ move, says }, index) {
    const label = [h("b.number", index + 1), " ", h("span", says.map(say).join(", "))];
    if (!mine) return h(".choice", { "data-move": move }, label);
    const seen = state;
    return button(label, () => playMove(move, seen), {
      kind: "choice",
      disabled: !takesTaps(),
      "data-move": move,
      "data-key": `move-${index}`,
      onfocus: (event) => event.target.matches(":focus-visible") && pick(move),
      onpointerenter: () => pick(move),
    });
  }

  async function askForHint() {
    const answer = await get("/api/hint").catch(complain);
    if (answer?.version !== state.version || !choices.length) return;
    const move = canonical(answer.move);
    hint = t("ui.hint.answer", { number: choices.findIndex((choice) => choice.move === move) + 1, why: answer.say });
    announce(hint);
    speak(hint, { interrupt: true });
    drawHint();
    pick(move);
    find(list, ".picked")?.focus({ preventScroll: true });
    advice.scrollIntoView({ block: "nearest" });
  }

  function drawHint() {
    refill(advice, [mine, hint], () => {
      if (hint) return h("p.notice", icon("bulb"), hint);
      return mine && button(t("ui.hint"), askForHint, { icon: "bulb", kind: "quiet" });
    });
  }

  /** @param {View} view @param {boolean} isMine */
  function update(view, isMine) {
    if (view.state.last.id !== state?.last.id) hint = picked = byButton = undefined;
    [state, mine] = [view.state, isMine];
    choices = view.playing || state.paused ? [] : state.choices.filter((choice) => choice.move === choice.same_as);
    element.hidden = !choices.length;
    board.element.classList.toggle("choosing", choices.length > 0);
    refill(list, [choices, mine && state.version, takesTaps()], () => choices.map(entry));
    drawHint();
    drawOnBoard();
    const highlight = live.cue?.id === state.last.id ? canonical(live.cue.highlight) : undefined;
    pick(highlight === byButton ? picked : highlight);
    byButton = highlight;
  }

  /**
   * A tap on a piece or on where it lands shows that move, and a second tap plays it. False for any other space.
   * A space that one piece stands on and another lands on means the landing, which is where the number is.
   * @param {string} space
   */
  function tap(space) {
    /** @param {number} end */
    const movesAt = (end) => state.choices.filter(({ path }) => path.at(end) === space).map(({ same_as }) => same_as);
    const moves = mine && choices.length ? [movesAt(-1), movesAt(0)].find((found) => found.length) : undefined;
    const move = moves?.find((each) => each === picked) ?? moves?.[0];
    if (move === undefined) return false;
    if (picked === move && tapped === `${state.version} ${move}`) playMove(move);
    tapped = `${state.version} ${move}`;
    pick(move);
    return true;
  }

  return { element, update, tap };
}
