// The form of the term: its start, its length, and the days off.

/** @import { SpecialDay, TermForm } from "../lib/types.js" */
/** @import { Desk } from "./desk.js" */

import { dialog, formButtons } from "../lib/dialog.js";
import { button, h, select } from "../lib/dom.js";
import { checkbox, field, form } from "../lib/form.js";
import { icon, iconButton } from "../lib/icons.js";
import { t } from "../lib/words.js";

const weekNumber = { type: "number", min: 1, max: 60, class: "short" };

/** @param {Desk} desk */
export function startFields(desk) {
  const date = h("input", { name: "start", type: "date", value: desk.view.term.start, required: true });
  const week = h("input", { name: "currentWeek", ...weekNumber });
  // They are two ways to say one thing, and the last one used counts.
  date.addEventListener("input", () => {
    week.value = "";
  });
  week.addEventListener("input", () => date.classList.toggle("overruled", week.value !== ""));
  date.addEventListener("input", () => date.classList.remove("overruled"));
  return [field(t("firstDay"), date), field(t("orThisWeek"), week)];
}

/** @param {Desk} desk */
export const weeksField = (desk) => field(t("termWeeks"), h("input", { name: "weeks", ...weekNumber, value: desk.view.term.weeks, required: true }));

/** @param {Desk} desk */
export function shareBox(desk) {
  const share = (/** @type {boolean} */ checked) => {
    desk.share = checked;
  };
  return desk.others.length > 0 && checkbox({ checked: desk.share }, t("share", desk.others.length), share);
}

/** @param {SpecialDay} day */
function specialDay({ date, off, follows }) {
  const when = h("input", { type: "date", value: date, required: true, "aria-label": t("date") });
  const followed = h("input", { type: "date", value: follows, required: true, disabled: !follows, "aria-label": t("dayFollowed") });
  /** @type {[string, string][]} */
  const kinds = [
    ["open", t("dayUndecided")],
    ["off", t("dayNoLessons")],
    ["follows", t("dayFollows")],
  ];
  const kind = select({ "aria-label": t("dayKind") }, kinds, (off && "off") || (follows && "follows") || "open", (chosen) => {
    followed.disabled = chosen !== "follows";
  });
  /** @type {HTMLElement} */
  const element = h(
    "div",
    "special-day",
    when,
    kind,
    followed,
    iconButton("close", t("dayRemove"), () => element.remove()),
  );
  const read = (/** @type {number} */ index) => {
    when.name = `day-${index}`;
    return { date: when.value, off: kind.value === "off", follows: followed.disabled ? "" : followed.value };
  };
  return { element, read };
}

/** @param {Desk} desk */
export function editTerm(desk) {
  const { term } = desk.view;
  const box = dialog();
  const rows = term.calendar.days.map(specialDay);
  const list = h(
    "div",
    "special-days",
    rows.map(({ element }) => element),
  );
  const addDay = () => {
    const row = specialDay({ date: "", off: true, follows: "" });
    rows.push(row);
    list.appendChild(row.element).querySelector("input")?.focus();
  };
  // Only what was changed is sent, so that an estimate that was merely seen stays one.
  const submit = async (/** @type {Record<string, string>} */ values) => {
    const calendar = {
      skipHolidays: "skipHolidays" in values,
      days: rows.filter(({ element }) => element.isConnected).map(({ read }, i) => read(i)),
    };
    /** @type {TermForm} */
    const changes = { currentWeek: values.currentWeek };
    if (values.start !== term.start) changes.start = values.start;
    if (values.weeks !== String(term.weeks)) changes.weeks = values.weeks;
    if (JSON.stringify(calendar) !== JSON.stringify(term.calendar)) changes.calendar = calendar;
    if (Object.values(changes).some(Boolean)) await desk.apply({ term: changes }, t("termSaved"));
    box.close();
  };
  box.show(
    t("term"),
    form(
      "",
      submit,
      h("div", "fields thirds", startFields(desk), weeksField(desk)),
      h("h3", {}, t("specialDays")),
      checkbox({ name: "skipHolidays", checked: term.calendar.skipHolidays }, t("skipHolidays")),
      list,
      h("p", {}, button({ id: "add-day", class: "quiet" }, addDay, icon("add"), t("addDay"))),
      shareBox(desk),
      formButtons(box, t("save")),
    ),
  );
}
