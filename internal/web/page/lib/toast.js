// A passing message, and the last resort for errors.

import { Refusal, Unanswered } from "./api.js";
import { button, classes, fill, h, region } from "./dom.js";
import { iconButton } from "./icons.js";
import { sentences, t } from "./words.js";

const shownFor = 6000;
let timer = 0;

export const hideToast = () => fill(region("toast"));

/**
 * @param {string} text
 * @param {{ trouble?: boolean, action?: [label: string, run: () => unknown] }} [options] trouble stays until it is closed
 */
export function toast(text, { trouble, action } = {}) {
  const act = () => {
    hideToast();
    action?.[1]();
  };
  fill(
    region("toast"),
    h(
      "div",
      classes("toast", { trouble }),
      h("span", {}, text),
      action && button("quiet", act, action[0]),
      iconButton("close", t("close"), hideToast),
    ),
  );
  clearTimeout(timer);
  if (!trouble) timer = setTimeout(hideToast, shownFor);
}

/**
 * Words an error. One that is a bug of the page is thrown on.
 * @param {unknown} error
 * @returns {import("./types.js").Problem}
 */
export function problemOf(error) {
  if (error instanceof Refusal) return error.problem;
  if (!(error instanceof Unanswered)) throw error;
  if (error.status === 0) return { text: t("serverGone"), hint: t("serverGoneHint"), fields: [] };
  return { text: error.status === 413 ? t("tooMuch") : t("serverRefused", error.status), hint: "", fields: [] };
}

/** @param {unknown} error */
export function report(error) {
  const { text, hint } = problemOf(error);
  toast(sentences(text, hint), { trouble: true });
}
