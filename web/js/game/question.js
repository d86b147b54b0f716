// The question that is due, with a button for each way to answer it, and the questions that a game missed.

import { get, LONG_PATIENCE_MS } from "../api.js";
import { button } from "../controls.js";
import { fill, h, region } from "../dom.js";
import { live, takesTaps } from "../live.js";
import { t } from "../text.js";
import { announce } from "../toast.js";

/** @param {(state: State, path: string, body?: object) => unknown} send @param {Mode} mode */
export function createQuestion(send, { name }) {
  const element = h(".question", { hidden: true });
  const draw = region(element);
  let announced = "";
  /** The step in which the table's button was last tapped to go through the answers. @type {number | undefined} */
  let tappedIn;

  /** @param {State} state @param {Question} question @param {boolean} mine @param {Cue["answer"]} onOffer */
  function content(state, { ask, choices }, mine, onOffer) {
    /** @param {Child} label @param {number | boolean} answer */
    function entry(label, answer) {
      const kind = answer === onOffer ? "choice picked" : "choice";
      if (!mine) return h("div", { class: kind }, label);
      const body = typeof answer === "boolean" ? { right: answer } : { choice: answer };
      const look = { kind, disabled: !takesTaps(), "data-key": `answer-${answer}` };
      return button(label, () => send(state, "/api/answer", body), look);
    }
    const numbered = choices.map((text, index) => entry([h("b.number", String(index + 1)), " ", h("bdi", text)], index));
    const judged = [entry(["✓ ", t("ui.question.right")], true), entry(["✗ ", t("ui.question.wrong")], false)];
    const reveal = () => send(state, "/api/reveal");
    return [
      h("p.ask", { dir: "auto" }, ask),
      state.revealed !== null && h("p.notice", t("ui.question.answer", { answer: state.revealed })),
      mine && state.can_reveal && button(t("ui.question.show"), reveal, { kind: "quiet", icon: "bulb", disabled: !takesTaps() }),
      !choices.length && h("p.muted.small", t("ui.question.judge")),
      h(".choice-list", choices.length ? numbered : judged),
    ];
  }

  /** @param {View} view @param {boolean} mine */
  function update({ state, playing }, mine) {
    const question = playing || state.paused ? null : state.question;
    const offered = live.cue?.id === state.last.id ? live.cue.answer : null;
    if (offered !== null && offered !== (question?.choices.length ? 0 : true)) tappedIn = state.last.id;
    // On a phone, a first answer that is marked from the start would pass for a hint.
    const onOffer = name === "phone" && tappedIn !== state.last.id ? null : offered;
    element.hidden = !question;
    draw([question, state.version, mine, onOffer, takesTaps()], () => question && content(state, question, mine, onOffer));
    const words = question ? [question.ask, ...question.choices].join(" ") : "";
    if (words && words !== announced) announce(words);
    announced = words;
  }

  return { element, update };
}

/** @param {Results} results */
export const hadQuestions = ({ columns }) => columns.some(({ key }) => key === "ui.result.right");

/**
 * For a host, the questions that were answered wrongly in a game. It stays hidden if there are none.
 * @param {number} gameId
 * @param {Results} results
 */
export function missedQuestions(gameId, results) {
  const element = h(".stack", { hidden: true });
  /** @param {MissedQuestion} missed */
  const row = ({ ask, answer, names }) =>
    h(
      "li",
      h("b", { dir: "auto" }, ask),
      answer !== null && h("p.small", t("ui.question.answer", { answer })),
      h("p.muted.small", t("ui.question.missed_by", { names: names.join(", ") })),
    );
  /** @param {{ missed: MissedQuestion[] }} answer */
  const show = ({ missed }) => {
    fill(element, h("h2", t("ui.question.missed")), h("ul.list", missed.map(row))).hidden = !missed.length;
  };
  if (live.me.host && hadQuestions(results)) get(`/api/history/${gameId}/questions`, LONG_PATIENCE_MS).then(show, () => {});
  return element;
}
