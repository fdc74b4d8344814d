// The controls above the board.

/** @import { Desk } from "./desk.js" */

import { button, h, segments, select } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { editBells } from "./bells.js";
import { addLesson } from "./lesson.js";
import { editTerm } from "./term.js";

/** @param {Desk} desk */
export function toolbar(desk) {
  if (desk.bellTable !== undefined) return undefined;
  const { week, term } = desk.view;
  /** @type {[number, string][]} */
  const weeks = [[0, t("allWeeks")]];
  for (let n = 1; n <= term.lastWeek; n++) weeks.push([n, n === term.currentWeek ? t("weekNow", n) : t("week", n)]);
  const setOnce = (/** @type {boolean} */ once) => {
    desk.once = once;
    desk.draw();
  };
  return [
    h(
      "header",
      "toolbar",
      h(
        "div",
        "stepper",
        iconButton("back", t("previousWeek"), () => desk.showWeek(week - 1), { id: "previous-week", disabled: week === 0 }),
        select({ id: "week", "aria-label": t("whichWeek") }, weeks, week, (chosen) => desk.showWeek(Number(chosen))),
        iconButton("next", t("nextWeek"), () => desk.showWeek(week + 1), { id: "next-week", disabled: week === term.lastWeek }),
      ),
      h("span", "spacer"),
      button({ id: "term", class: "quiet", title: t("term") }, () => editTerm(desk), icon("calendar"), h("span", "wide", t("term"))),
      desk.view.rows.some((row) => row.period !== "") &&
        button({ id: "bells", class: "quiet", title: t("bells") }, () => editBells(desk, 0), icon("clock"), h("span", "wide", t("bells"))),
      button({ id: "add", class: "quiet", title: t("addLesson") }, () => addLesson(desk), icon("add"), h("span", "wide", t("addLesson"))),
    ),
    week > 0 &&
      h(
        "div",
        "scope",
        h("span", "muted", t("scope")),
        segments(
          "once",
          t("scope"),
          [
            [true, t("onlyWeek", week)],
            [false, t("everyWeek")],
          ],
          desk.once,
          setOnce,
        ),
      ),
  ];
}
