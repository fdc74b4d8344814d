// Beside the board: the courses that have no slot, and what happens only once.

/** @import { Desk } from "./desk.js" */

import { button, h, styled } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { dotted, t } from "../lib/words.js";
import { eventList } from "./events.js";
import { placeLesson } from "./lesson.js";
import { makePlaceable } from "./moving.js";

/** @param {Desk} desk */
export function tray(desk) {
  const { unscheduled, events } = desk.view;
  const chips = unscheduled.map((course) => {
    const chip = button(
      { id: `loose-${course.target.unscheduled}`, class: "chip" },
      () => placeLesson(desk, course),
      icon("grip"),
      h("strong", {}, course.form.name),
      dotted([course.form.teacher, course.weeks]),
    );
    makePlaceable(desk, chip, course);
    return styled(chip, { "--hue": course.hue });
  });
  return [
    chips.length > 0 &&
      h(
        "section",
        { class: "panel tray", inert: desk.bellTable !== undefined },
        h("h2", {}, t("unscheduled")),
        h("p", "muted", t("unscheduledAbout")),
        h("div", "chips", chips),
      ),
    events.length > 0 && !desk.listsEvents && h("section", "panel tray", eventList(desk)),
  ];
}
