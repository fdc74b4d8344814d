// The form of a lesson. The server checks it.

/** @import { Card, Form, Loose, Notice, Place, Target } from "../lib/types.js" */
/** @import { Desk } from "./desk.js" */

import { dialog, formButtons } from "../lib/dialog.js";
import { button, h, select } from "../lib/dom.js";
import { field, form } from "../lib/form.js";
import { report } from "../lib/toast.js";
import { t } from "../lib/words.js";

/** @type {Form} */
const blank = { name: "", teacher: "", location: "", day: 1, weeks: "", date: "", periods: "", start: "", end: "", note: "" };

/**
 * @param {Desk} desk
 * @param {string} title
 * @param {Target} target
 * @param {Form} values
 * @param {{ printed?: string, resolves?: string }} [origin]
 * @returns {Promise<boolean>} whether it was saved
 */
async function openForm(desk, title, target, values, { printed, resolves } = {}) {
  const box = dialog();
  let saved = false;
  /** @type {(name: Exclude<keyof Form, "day">, attributes?: import("../lib/dom.js").Attributes) => HTMLInputElement} */
  const input = (name, attributes) => h("input", { name, value: values[name], autocomplete: "off", ...attributes });
  const submit = async (/** @type {Record<string, string>} */ typed) => {
    const filled = { ...values, ...typed, day: Number(typed.day ?? values.day) };
    await desk.apply({ lesson: { target, form: filled, resolves } }, target.meeting ? t("lessonSaved", filled.name) : t("lessonAdded", filled.name));
    saved = true;
    box.close();
  };
  const remove = () => {
    box.close();
    desk.apply({ delete: target }, t("deleted", values.name)).catch(report);
  };
  /** @type {[number, string][]} */
  const days = desk.view.days.map(({ day, name }) => [day, name]);
  const clock = { inputmode: "numeric", placeholder: t("byBells") };
  const fields = h(
    "div",
    "fields",
    field(t("course"), input("name", { required: true, autofocus: !target.once, disabled: target.once }), "whole"),
    field(t("teacher"), input("teacher")),
    field(t("room"), input("location")),
    target.once ? field(t("date"), input("date", { type: "date", required: true })) : field(t("weekday"), select({ name: "day" }, days, values.day)),
    field(t("periods"), input("periods", { placeholder: t("periodsExample") })),
    !target.once && field(t("weeks"), input("weeks", { placeholder: t("weeksExample") }), "whole"),
    field(t("starts"), input("start", clock)),
    field(t("ends"), input("end", clock)),
    field(t("note"), input("note"), "whole"),
  );
  const quotation = printed && h("figure", "printed", h("figcaption", {}, t("printed")), h("blockquote", {}, printed));
  box.show(title, form("", submit, quotation, fields, formButtons(box, t("save"), !!target.unscheduled && button("quiet", remove, t("delete")))));
  await box.closed;
  return saved;
}

/**
 * @param {Desk} desk
 * @param {Card} card
 * @param {boolean} [once]
 */
export function editLesson(desk, card, once = desk.targetOf(card).once) {
  const origin = { printed: card.source.text };
  if (once && card.onceForm) return openForm(desk, t("editOnce", desk.view.week), { ...card.target, once }, card.onceForm, origin);
  return openForm(desk, t("editLesson"), { meeting: card.target.meeting }, card.form, origin);
}

/**
 * @param {Desk} desk
 * @param {Place} [place]
 */
export function addLesson(desk, place) {
  const { week, rows } = desk.view;
  const values = { ...blank, day: place?.day ?? blank.day, weeks: week > 0 && desk.once ? String(week) : "" };
  if (place) {
    const [first, last] = [rows[place.first], rows[place.last]];
    const numbered = /^\d+$/.test(first.period) && /^\d+$/.test(last.period) && first !== last;
    if (first.period) values.periods = numbered ? `${first.period}-${last.period}` : first.period;
    else Object.assign(values, { start: first.start, end: last.end });
  }
  return openForm(desk, t("addLesson"), {}, values);
}

/** @type {(desk: Desk, doubt: Notice) => Promise<boolean>} */
export const addUnread = (desk, { key, source }) =>
  openForm(desk, t("addLesson"), {}, { ...blank, name: source.text?.split("\n")[0] ?? "" }, { printed: source.text, resolves: key });

/** @type {(desk: Desk, course: Loose) => Promise<boolean>} */
export const placeLesson = (desk, course) =>
  openForm(desk, t("placeLesson"), course.target, { ...course.form, day: blank.day }, { printed: course.source.text });

/**
 * @param {Desk} desk
 * @param {Card} card
 */
export function deleteLesson(desk, card) {
  const target = desk.targetOf(card);
  desk.apply({ delete: target }, target.once ? t("cancelledOnce", card.name, desk.view.week) : t("deleted", card.name)).catch(report);
}
