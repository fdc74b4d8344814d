// Turns drags and keys on the board into rows and days. What those mean for a lesson is the server's to say.

/** @import { Card, Loose, Place } from "../lib/types.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Point } from "./drag.js" */

import { h, styled } from "../lib/dom.js";
import { report } from "../lib/toast.js";
import { t } from "../lib/words.js";
import { followDrag } from "./drag.js";
import { deleteLesson } from "./lesson.js";

/** @typedef {{ column: number, row: number }} Spot */

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @type {(desk: Desk, place: Place) => number} */
const columnOf = (desk, place) => desk.view.days.findIndex(({ day }) => day === place.day);

/** @type {(desk: Desk, place: Place) => Record<string, string>} */
export const gridArea = (desk, place) => ({ "grid-area": `${place.first + 2} / ${columnOf(desk, place) + 2} / ${place.last + 3}` });

/**
 * @param {Point} point
 * @returns {Spot | undefined} nothing outside the board
 */
function spotAt({ x, y }) {
  const boxes = (/** @type {string} */ heads) => [...document.querySelectorAll(`.board ${heads}`)].map((head) => head.getBoundingClientRect());
  const column = boxes(".day-head").findIndex(({ left, right }) => left - 1 <= x - scrollX && x - scrollX <= right + 1);
  const row = boxes(".row-head").findIndex(({ top, bottom }) => top - 1 <= y - scrollY && y - scrollY <= bottom + 1);
  return column < 0 || row < 0 ? undefined : { column, row };
}

/** @type {(desk: Desk, place: Place, columns: number, rows: number) => Place} */
function shifted(desk, place, columns, rows) {
  const { days } = desk.view;
  const down = clamp(rows, -place.first, desk.view.rows.length - 1 - place.last);
  return { day: days[clamp(columnOf(desk, place) + columns, 0, days.length - 1)].day, first: place.first + down, last: place.last + down };
}

/** @type {(desk: Desk, place: Place, rows: number) => Place} */
const stretched = (desk, place, rows) => ({ ...place, last: clamp(place.last + rows, place.first, desk.view.rows.length - 1) });

/**
 * @param {Desk} desk
 * @param {Card} card
 * @param {(place: Place) => Place} destination
 */
function move(desk, card, destination) {
  const done = desk.targetOf(card).once ? t("movedOnce", card.name, desk.view.week) : t("moved", card.name);
  // Keys may be pressed faster than they are answered, so the card is looked up when its turn comes.
  const edit = () => {
    const now = desk.card;
    const to = now && destination(now.place);
    if (!now || !to || (to.day === now.place.day && to.first === now.place.first && to.last === now.place.last)) return undefined;
    return { move: { target: desk.targetOf(now), from: now.place, to } };
  };
  if (desk.card?.target.meeting !== card.target.meeting || desk.card?.key !== card.key) desk.select(card);
  desk.apply(edit, done).then(() => document.querySelector(".card.selected")?.scrollIntoView({ block: "nearest" }), report);
}

/**
 * Shows where a drag would end.
 * @param {Desk} desk
 * @param {HTMLElement} dragged
 * @param {{ name: string, hue: number }} course
 * @param {(spot: Spot) => Place} placeAt
 * @param {(place: Place) => unknown} drop
 * @returns {import("./drag.js").Drag}
 */
function outlineDrag(desk, dragged, { name, hue }, placeAt, drop) {
  const outline = styled(h("div", "outline", h("strong", {}, name)), { "--hue": hue });
  /** @type {Place | undefined} */
  let place;
  dragged.classList.add("lifted");
  document.body.classList.add("dragging");
  return {
    move(point) {
      const spot = spotAt(point);
      place = spot && placeAt(spot);
      if (place) document.querySelector(".board")?.append(styled(outline, gridArea(desk, place)));
      else outline.remove();
    },
    end(dropped) {
      outline.remove();
      dragged.classList.remove("lifted");
      document.body.classList.remove("dragging");
      if (dropped && place) drop(place);
    },
  };
}

/** @type {Record<string, [columns: number, rows: number] | undefined>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Record<string, number | undefined>} */
const stretches = { "+": 1, "=": 1, "-": -1, _: -1 };

/**
 * @param {Desk} desk
 * @param {HTMLElement} element
 * @param {Card} card
 */
export function makeMovable(desk, element, card) {
  element.addEventListener("pointerdown", (press) => {
    // A finger scrolls the page, unless it is on the card that it has selected.
    if (press.button !== 0 || (press.pointerType === "touch" && desk.card?.key !== card.key)) return;
    const stretching = press.target instanceof Element && press.target.matches(".stretch");
    followDrag(press, (point) => {
      const from = spotAt(point) ?? { column: columnOf(desk, card.place), row: stretching ? card.place.last : card.place.first };
      const placeAt = (/** @type {Spot} */ { column, row }) =>
        stretching ? stretched(desk, card.place, row - from.row) : shifted(desk, card.place, column - from.column, row - from.row);
      return outlineDrag(desk, element, card, placeAt, (to) => move(desk, card, () => to));
    });
  });
  element.addEventListener("keydown", (event) => {
    const arrow = event.shiftKey && arrows[event.key];
    const stretch = stretches[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) move(desk, card, (place) => shifted(desk, place, ...arrow));
    else if (stretch) move(desk, card, (place) => stretched(desk, place, stretch));
    else if (event.key === "Delete" || event.key === "Backspace") deleteLesson(desk, card);
    else return;
    event.preventDefault();
  });
}

/**
 * @param {Desk} desk
 * @param {HTMLElement} element
 * @param {Loose} course
 */
export function makePlaceable(desk, element, { target, form, hue }) {
  element.addEventListener("pointerdown", (press) => {
    if (press.button !== 0) return;
    const { days, rows, usualLength } = desk.view;
    const placeAt = (/** @type {Spot} */ { column, row }) => ({
      day: days[column].day,
      first: row,
      last: Math.min(row + usualLength, rows.length) - 1,
    });
    const drop = (/** @type {Place} */ to) =>
      desk.apply({ place: { unscheduled: target.unscheduled ?? 0, to } }, t("placed", form.name)).catch(report);
    followDrag(press, () => outlineDrag(desk, element, { name: form.name, hue }, placeAt, drop));
  });
}
