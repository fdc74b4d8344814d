// What may have been misread, to be stepped through, and what was assumed.

/** @import { Notice } from "../lib/types.js" */
/** @import { Desk } from "./desk.js" */

import { button, h } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { hideToast, report } from "../lib/toast.js";
import { t } from "../lib/words.js";
import { editBells } from "./bells.js";
import { addUnread, editLesson } from "./lesson.js";
import { editTerm } from "./term.js";

/**
 * @param {Desk} desk
 * @param {Notice} notice
 * @returns {Promise<boolean>} whether a lesson was saved
 */
async function remedy(desk, notice) {
  if (notice.remedy === "add") return addUnread(desk, notice);
  if (notice.remedy === "term") editTerm(desk);
  if (notice.remedy === "bells") editBells(desk, 0);
  if (notice.remedy !== "lesson") return false;
  // Of two lessons that clash, the one that is selected is meant.
  if (!notice.meetings.includes(desk.card?.target.meeting ?? "")) await desk.visit(notice);
  return desk.card !== undefined && editLesson(desk, desk.card, false);
}

/** @param {Desk} desk */
export function doubtPanel(desk) {
  const { doubts } = desk.view;
  const { doubt } = desk;
  if (doubts.length === 0 || desk.bellTable !== undefined) return undefined;
  const at = doubt ? doubts.indexOf(doubt) : -1;
  const go = async (/** @type {number} */ index) => {
    const left = desk.view.doubts;
    if (left.length > 0) await desk.visit(left[(index + left.length) % left.length]).catch(report);
    if (document.activeElement === document.body) document.getElementById(left.length > 0 ? "confirm" : "calendar")?.focus({ preventScroll: true });
  };
  // On a phone, a message about an earlier edit would cover the place in the source.
  const turnTo = (/** @type {number} */ index) => () => {
    hideToast();
    return go(index);
  };
  if (!doubt) {
    return h(
      "section",
      "notice doubt",
      icon("doubt"),
      h("div", "text", h("h2", {}, t("doubtsTitle", doubts.length)), h("p", {}, t("doubtsAbout"))),
      h("div", "buttons", button({ id: "step-through" }, turnTo(0), t("stepThrough"))),
    );
  }
  const confirm = () => desk.apply({ confirm: doubt.key }, t("confirmed")).then(() => go(at), report);
  const fix = async () => (await remedy(desk, doubt)) && go(at);
  return h(
    "section",
    "notice doubt stepping",
    icon("doubt"),
    h(
      "div",
      { class: "text", "aria-live": "polite" },
      h("h2", {}, doubt.text),
      h("p", {}, doubt.source.text && t("readAs", doubt.source.text.replace(/\s+/g, " "))),
    ),
    h(
      "div",
      "buttons",
      doubts.length > 1 &&
        h(
          "div",
          "stepper",
          iconButton("back", t("previousDoubt"), turnTo(at - 1), { id: "previous-doubt" }),
          t("position", at + 1, doubts.length),
          iconButton("next", t("nextDoubt"), turnTo(at + 1), { id: "next-doubt" }),
        ),
      doubt.remedy && button({ id: "fix" }, fix, icon("edit"), doubt.remedy === "add" ? t("addAsLesson") : t("fix")),
      button({ id: "confirm" }, confirm, icon("check"), doubt.remedy === "lesson" ? t("itIsRight") : t("ignore")),
    ),
  );
}

/** @param {Desk} desk */
export function assumptions(desk) {
  const lines = desk.view.assumptions.map((notice) =>
    h("li", {}, notice.text, notice.remedy && button({ id: `change-${notice.key}`, class: "link" }, () => remedy(desk, notice), t("change"))),
  );
  return lines.length > 0 && h("section", "assumptions", h("h2", {}, t("assumed")), h("ul", {}, lines));
}
