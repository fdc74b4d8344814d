// The week: a grid of days and periods, with a card for each lesson.

/** @import { Card, Day, Row } from "../lib/types.js" */
/** @import { Desk } from "./desk.js" */

import { button, classes, h, styled } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { dotted, showDate, t } from "../lib/words.js";
import { bellInputs } from "./bells.js";
import { addLesson, editLesson } from "./lesson.js";
import { gridArea, makeMovable } from "./moving.js";

/** @param {Day} day */
function dayHead(day) {
  return h(
    "div",
    classes("day-head", { today: day.today }),
    h("strong", {}, day.name),
    day.date && h("span", {}, showDate(day.date, "short")),
    day.off && h("span", "tag", t("dayOff")),
    day.follows && h("span", "tag", t("follows", day.follows)),
  );
}

/**
 * @param {Desk} desk
 * @param {Row} row
 */
function rowHead(desk, row) {
  const editing = desk.bellTable !== undefined && row.period !== "";
  const times = h("span", classes("times", { estimated: row.estimated }), h("span", {}, row.start), h("span", {}, row.end));
  return h(
    "div",
    { class: classes("row-head", { pause: row.afterPause }), title: !editing && row.estimated && !row.spare && t("estimatedTime") },
    h("strong", {}, row.period || row.start),
    editing ? bellInputs(desk, row) : row.period !== "" && !row.spare && times,
  );
}

/**
 * @param {Desk} desk
 * @param {Card} card
 * @param {boolean} stacked whether it shares its rows, so that its height says nothing of its periods
 */
function cardButton(desk, card, stacked) {
  const selected = desk.card === card;
  const element = button(
    {
      id: `card-${card.key}`,
      class: classes("card", { selected, doubtful: card.doubtful, absent: card.absent }),
      "aria-pressed": String(selected),
      "aria-label": dotted([card.name, card.when, card.weeks, card.location, card.teacher, card.status, card.doubtful && t("toCheck")]),
      "aria-describedby": "board-help",
    },
    () => (selected && !card.absent ? editLesson(desk, card) : desk.select(card)),
    card.doubtful && icon("doubt"),
    h("strong", {}, card.name),
    stacked && h("span", "periods", card.periods),
    card.ownTime && h("span", {}, card.time),
    h("span", {}, card.location),
    h("span", "teacher", card.teacher),
    desk.view.week === 0 && h("span", {}, card.weeks),
    card.status && h("em", {}, card.status),
    !card.absent && h("span", "stretch"),
  );
  if (!card.absent) makeMovable(desk, element, card);
  return styled(element, { "--hue": card.hue });
}

/** @param {Desk} desk */
export function board(desk) {
  const { days, rows, stacks, usualLength } = desk.view;
  const editingBells = desk.bellTable !== undefined;
  const cells = days.flatMap((day) =>
    rows.map((row, first) => {
      const place = { day: day.day, first, last: first };
      const cell = h("div", classes("cell", { pause: row.afterPause, off: day.off }));
      cell.addEventListener("click", () => desk.card && desk.select());
      cell.addEventListener("dblclick", () => editingBells || addLesson(desk, { ...place, last: Math.min(first + usualLength, rows.length) - 1 }));
      return styled(cell, gridArea(desk, place));
    }),
  );
  const isIdleWeekend = (/** @type {Day} */ { day }) => day > 5 && !stacks.some((stack) => stack.place.day === day);
  const grid = h(
    "div",
    { class: classes("board", { "editing-bells": editingBells }), role: "group", "aria-label": t("board") },
    days.map((day, i) => styled(dayHead(day), { "grid-area": `1 / ${i + 2}` })),
    rows.map((row, i) => styled(rowHead(desk, row), { "grid-area": `${i + 2} / 1` })),
    cells,
    stacks.map(({ place, cards }) => {
      const buttons = cards.map((card) => cardButton(desk, card, cards.length > 1));
      return styled(h("div", { class: classes("stack", { shared: cards.length > 1 }), inert: editingBells }, buttons), gridArea(desk, place));
    }),
  );
  const widths = days.map((day) => (isIdleWeekend(day) ? "minmax(0, var(--idle-day))" : "minmax(0, 1fr)"));
  return [
    styled(grid, { "grid-template-columns": `auto ${widths.join(" ")}` }),
    !editingBells &&
      h("p", { id: "board-help", class: "footnote" }, h("span", "for-mouse", t("boardHelp")), h("span", "for-touch", t("boardHelpTouch"))),
  ];
}
