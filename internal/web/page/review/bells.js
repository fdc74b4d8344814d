// Editing the bell times in place, in the heads of the board's rows.

/** @import { Row } from "../lib/types.js" */
/** @import { Desk } from "./desk.js" */

import { button, h, select } from "../lib/dom.js";
import { form } from "../lib/form.js";
import { icon } from "../lib/icons.js";
import { t } from "../lib/words.js";
import { chooseFiles } from "../start/drop.js";
import { shareBox } from "./term.js";

const formId = "bells-form";

/**
 * @param {Desk} desk
 * @param {number | undefined} table undefined ends the editing
 */
export function editBells(desk, table) {
  desk.bellTable = table;
  desk.select();
  /** @type {HTMLElement | null} */ (document.querySelector(table === undefined ? "#bells" : ".row-head input"))?.focus();
}

/**
 * @param {Desk} desk
 * @param {Row} row
 */
export function bellInputs(desk, { period }) {
  const bell = desk.view.bells[desk.bellTable ?? 0]?.times.find((time) => time.period === period);
  const input = (/** @type {"start" | "end"} */ edge, /** @type {string} */ label) => {
    const element = h("input", {
      form: formId,
      name: `${edge}-${period}`,
      value: bell?.[edge],
      inputmode: "numeric",
      autocomplete: "off",
      "aria-label": label,
    });
    element.addEventListener("focus", () => element.select());
    return element;
  };
  return h("span", "bell-inputs", input("start", t("bellStart", period)), input("end", t("bellEnd", period)));
}

/** @param {Desk} desk */
export function bellsForm(desk) {
  const { bells, rows } = desk.view;
  const table = desk.bellTable ?? 0;
  const submit = async (/** @type {Record<string, string>} */ values) => {
    const times = rows
      .filter(({ period }) => period !== "")
      .map(({ period }) => ({ period, start: values[`start-${period}`], end: values[`end-${period}`] }));
    await desk.apply({ bells: { table, times } }, t("bellsSaved"));
    editBells(desk, undefined);
  };
  const fromFile = () => {
    editBells(desk, undefined);
    chooseFiles();
  };
  /** @type {[number, string][]} */
  const tables = bells.map(({ name }, i) => [i, name]);
  return form(
    { id: formId, class: "notice" },
    submit,
    icon("clock"),
    h("div", "text", h("h2", {}, t("bells")), h("p", {}, bells.length > 1 ? t("bellsAboutTables") : t("bellsAbout")), shareBox(desk)),
    h(
      "div",
      "buttons",
      bells.length > 1 && select({ "aria-label": t("bellTable") }, tables, table, (chosen) => editBells(desk, Number(chosen))),
      button("quiet", fromFile, t("bellsFromFile")),
      button({ id: "cancel-bells" }, () => editBells(desk, undefined), t("cancel")),
      h("button", { id: "save-bells", class: "primary" }, t("bellsRight")),
    ),
  );
}
