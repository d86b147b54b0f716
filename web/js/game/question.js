// The question that is due, with a button for each way to answer it.

import { button } from "../controls.js";
import { h, refill } from "../dom.js";
import { live, takesTaps, takeTurn } from "../live.js";
import { t } from "../text.js";
import { announce } from "../toast.js";

/** @param {Mode} mode */
export function createQuestion({ name }) {
  const element = h(".question", { hidden: true });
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
      return button(label, () => takeTurn(state, "/api/answer", body), look);
    }
    const numbered = choices.map((text, index) => entry([h("b.number", index + 1), " ", h("bdi", text)], index));
    const judged = [entry(["✓ ", t("ui.question.right")], true), entry(["✗ ", t("ui.question.wrong")], false)];
    const reveal = () => takeTurn(state, "/api/reveal");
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
    refill(element, [question, state.version, mine, onOffer, takesTaps()], () => question && content(state, question, mine, onOffer));
    const words = question ? [question.ask, ...question.choices].join(" ") : "";
    if (words && words !== announced) announce(words);
    announced = words;
  }

  return { element, update };
}
