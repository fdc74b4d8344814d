// The bar that describes the selected lesson, and offers what can be done to it.

/** @import { Desk } from "./desk.js" */

import { button, h, styled } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { report } from "../lib/toast.js";
import { dotted, t } from "../lib/words.js";
import { deleteLesson, editLesson } from "./lesson.js";

/** @param {Desk} desk */
export function inspector(desk) {
  const { card } = desk;
  if (!card || desk.bellTable !== undefined) return undefined;
  const restore = () => desk.apply({ restore: card.target }, t("restored", card.name)).catch(report);
  const bar = h(
    "section",
    { class: "inspector", "aria-label": card.name },
    h(
      "p",
      {},
      h("strong", {}, card.name),
      h("span", "muted", dotted([card.when, card.form.periods && card.time, card.weeks, card.location, card.teacher, card.form.note])),
      card.source.text && h("span", "muted printed-text", t("readAs", card.source.text)),
    ),
    h(
      "div",
      "buttons",
      card.status && button({ id: "restore" }, restore, icon("undo"), t("restore")),
      !card.absent && button({ id: "edit" }, () => editLesson(desk, card), icon("edit"), t("edit")),
      !card.absent && button({ id: "delete" }, () => deleteLesson(desk, card), icon("bin"), desk.targetOf(card).once ? t("cancelOnce") : t("delete")),
    ),
    iconButton("close", t("close"), () => desk.select()),
  );
  return styled(bar, { "--hue": card.hue });
}
