// Shows what went wrong.

/** @import { Dialog } from "./dialog.js" */
/** @import { Problem } from "./types.js" */

import { button, h } from "./dom.js";
import { t } from "./words.js";

/**
 * Folds away the part that is not in the user's language.
 * @param {Problem} problem
 */
export const detailOf = ({ detail }) =>
  detail !== undefined && h("details", "technical muted", h("summary", {}, t("technicalDetail")), h("code", { lang: "en" }, detail));

/**
 * Turns a dialog into the news that its work has failed.
 * @param {Dialog} box
 * @param {string} title
 * @param {Problem} problem
 * @param {() => unknown} retry
 */
export function showFailure(box, title, problem, retry) {
  box.show(
    title,
    h("p", { class: "fault cause", role: "alert" }, problem.text),
    problem.hint !== "" && h("p", "muted", problem.hint),
    detailOf(problem),
    h("footer", {}, h("span", "spacer"), button("", box.close, t("close")), button({ id: "retry", class: "primary" }, retry, t("retry"))),
  );
}
