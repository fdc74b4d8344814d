// The saved timetable as a day, a week or a month.

/** @import { Agenda, AgendaDay, Item } from "../lib/types.js" */

import { dialog } from "../lib/dialog.js";
import { button, classes, h, styled } from "../lib/dom.js";
import { dotted, showDate, t } from "../lib/words.js";

/** @returns {Record<string, string>} the name of each state of an item */
export const states = () => ({ upcoming: t("upcoming"), running: t("running"), finished: t("finished"), postponed: t("postponed") });

/**
 * @param {Item} item
 * @param {string} date
 */
function showDetails(item, date) {
  const facts = [
    [t("when"), dotted([showDate(date, "full"), item.time || t("allDay"), item.periods])],
    [t("room"), item.location],
    [t("teacher"), item.teacher],
    [t("state"), dotted([states()[item.state], item.remark])],
    [t("note"), item.notes],
  ];
  dialog().show(
    item.title,
    h(
      "dl",
      "details",
      facts.filter(([, value]) => value).map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)]),
    ),
  );
}

/** @type {(item: Item, day: AgendaDay, ...content: import("../lib/dom.js").Child[]) => HTMLElement} */
function itemButton(item, { date }, ...content) {
  const label = dotted([item.title, showDate(date, "day"), item.time, item.location, states()[item.state]]);
  return button(
    { id: `item-${date}-${item.key}`, class: `item ${item.state}`, title: label, "aria-label": label },
    () => showDetails(item, date),
    ...content,
  );
}

/** @param {Agenda} agenda */
export function dayView({ days: [day] }) {
  if (day.items.length === 0) return h("p", "nothing", t("nothingToday"));
  const lines = day.items.map((item) =>
    h(
      "li",
      {},
      h("span", "muted", item.time || t("allDay")),
      itemButton(
        item,
        day,
        h("strong", {}, item.title),
        h("span", {}, states()[item.state]),
        h("span", {}, dotted([item.periods, item.location, item.teacher, item.remark])),
      ),
    ),
  );
  return h("ul", "day-list", lines);
}

/**
 * @param {Agenda} agenda
 * @param {(date: string) => unknown} showDay
 */
export function weekView({ days, firstHour, lastHour, now }, showDay) {
  const share = (/** @type {number} */ minutes) => `${(100 * minutes) / (60 * (lastHour - firstHour))}%`;
  const timed = (/** @type {AgendaDay} */ day) =>
    day.items
      .filter(({ time }) => time !== "")
      .map((item) =>
        styled(itemButton(item, day, h("strong", {}, item.title), h("span", "time", item.time), h("span", {}, item.location)), {
          top: `calc(${share(item.start - 60 * firstHour)} + 1px)`,
          height: `calc(${share(item.end - item.start)} - 1px)`,
          left: `calc(${(100 * item.lane) / item.lanes}% + 1px)`,
          width: `calc(${100 / item.lanes}% - 3px)`,
        }),
      );
  const nowLine = now >= 60 * firstHour && now < 60 * lastHour && styled(h("div", "now"), { top: share(now - 60 * firstHour) });
  const hours = Array.from({ length: lastHour - firstHour }, (_, i) => h("span", {}, `${firstHour + i}:00`));
  return h(
    "div",
    "hours",
    h("div"),
    days.map(({ date, today }) =>
      button(classes("day-head", { today }), () => showDay(date), h("strong", {}, showDate(date, "weekday")), h("span", {}, showDate(date, "short"))),
    ),
    h("div"),
    days.map((day) =>
      h(
        "div",
        "all-day",
        day.items.filter(({ time }) => time === "").map((item) => itemButton(item, day, item.title)),
      ),
    ),
    h("div", "hour-labels", hours),
    days.map((day) => h("div", "column", day.today && nowLine, timed(day))),
  );
}

/** A day of the month shows so many items, and a count of the rest. */
const itemsShown = 4;

/**
 * @param {Agenda} agenda
 * @param {(date: string) => unknown} showDay
 */
export function monthView({ days }, showDay) {
  const cells = days.map((day) => {
    const open = () => showDay(day.date);
    const rest = day.items.length - itemsShown;
    return h(
      "div",
      classes("date", { today: day.today, outside: day.outside }),
      button({ class: "quiet", "aria-label": showDate(day.date, "full") }, open, String(Number(day.date.slice(-2)))),
      day.items.slice(0, itemsShown).map((item) => itemButton(item, day, item.time && h("span", {}, item.time.slice(0, 5)), item.title)),
      rest > 0 && button("quiet muted", open, `+${rest}`),
    );
  });
  return h(
    "div",
    "month",
    days.slice(0, 7).map(({ date }) => h("div", "day-head", h("strong", {}, showDate(date, "weekday")))),
    cells,
  );
}
