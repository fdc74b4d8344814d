// Asks plainly for what the timetable does not say.

/** @import { Desk } from "./desk.js" */

import { button, h } from "../lib/dom.js";
import { form } from "../lib/form.js";
import { icon } from "../lib/icons.js";
import { showDate, t } from "../lib/words.js";
import { bellsForm, editBells } from "./bells.js";
import { editTerm, shareBox, startFields, weeksField } from "./term.js";

/** @type {(title: string, about: string, ...more: import("../lib/dom.js").Child[]) => HTMLElement} */
const text = (title, about, ...more) => h("div", "text", h("h2", {}, title), h("p", {}, about), ...more);

/** @param {Desk} desk */
function datesQuestion(desk) {
  const { term } = desk.view;
  const { start, weeks } = term.estimated;
  const day = showDate(term.start, "day");
  return form(
    { id: "ask-dates", class: "notice" },
    (values) => desk.apply({ term: { start: values.start, currentWeek: values.currentWeek, weeks: values.weeks } }, t("termSaved")),
    icon("calendar"),
    start
      ? text(t("askStart"), weeks ? t("askBothAbout", day, term.weeks) : t("askStartAbout", day), shareBox(desk))
      : text(t("askWeeks"), t("askWeeksAbout", term.weeks), shareBox(desk)),
    h("div", "buttons", start && startFields(desk), weeks && weeksField(desk), h("button", { id: "set-dates" }, t("confirm"))),
  );
}

/** @param {Desk} desk */
export function questions(desk) {
  if (desk.bellTable !== undefined) return bellsForm(desk);
  const { estimated, recalled, start, weeks } = desk.view.term;
  const reused = [
    recalled.start && t("recalledStart", showDate(start, "day")),
    recalled.weeks && t("recalledWeeks", weeks),
    recalled.bells && t("recalledBells"),
  ];
  const change = () => (recalled.start || recalled.weeks ? editTerm(desk) : editBells(desk, 0));
  return [
    (estimated.start || estimated.weeks) && datesQuestion(desk),
    estimated.bells &&
      h(
        "section",
        "notice",
        icon("clock"),
        text(t("askBells"), t("askBellsAbout")),
        h(
          "div",
          "buttons",
          button({ id: "ask-bells" }, () => editBells(desk, 0), t("setBells")),
        ),
      ),
    reused.some(Boolean) &&
      h(
        "p",
        "recalled muted",
        t("recalled", reused.filter(Boolean).join(t("comma"))),
        button({ id: "change-recalled", class: "link" }, change, t("change")),
      ),
  ];
}
