// Exams and whatever else happens only once.

/** @import { Summary } from "../lib/types.js" */
/** @import { Desk } from "./desk.js" */

import { button, h } from "../lib/dom.js";
import { dotted, showDate, t } from "../lib/words.js";

/** @param {Summary} summary */
export const contents = ({ meetings, events }) =>
  dotted([(meetings > 0 || !events) && t("lessons", meetings), events > 0 && t("eventCount", events)]);

/** @param {Desk} desk */
export function eventList(desk) {
  const lines = desk.view.events.map(({ title, date, until, when, location, seat, note }, index) => {
    const days = until ? `${showDate(date, "full")} – ${showDate(until, "full")}` : showDate(date, "full");
    return h(
      "li",
      {},
      button(
        { id: `event-${index}`, class: "quiet event", "aria-pressed": String(desk.focus.event === index) },
        () => desk.selectEvent(index),
        h("strong", {}, title),
        h("span", {}, dotted([days, when])),
        h("span", "muted", dotted([location, seat && t("seat", seat), note])),
      ),
    );
  });
  return h("div", "events", h("h2", {}, t("events")), h("ul", {}, lines));
}
