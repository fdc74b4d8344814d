// The first screen: the place to drop files, and the timetables that have been read.

/** @import { Entry } from "../lib/work.js" */

import { confirm } from "../lib/dialog.js";
import { button, classes, fill, h, region } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { toast } from "../lib/toast.js";
import { dotted, t } from "../lib/words.js";
import { clearWork, removeEntry, undo, work } from "../lib/work.js";
import { contents } from "../review/events.js";
import { offerFormats, offerFreeTable } from "../take/take.js";
import { askForText, chooseFiles } from "./drop.js";
import { readSample } from "./intake.js";

/** Fewer timetables than this need no search. */
const many = 9;

/** @type {Set<string>} the entries that are left out of what is done with all */
const unticked = new Set();
let search = "";

/** @param {boolean} compact */
function dropZone(compact) {
  return h(
    "section",
    classes("dropzone", { compact }),
    h("span", "badge", icon("upload")),
    h("div", {}, h("h2", {}, compact ? t("dropMore") : t("dropTitle")), h("p", "muted", t("dropKinds"))),
    h(
      "div",
      "buttons",
      button({ id: "choose", class: !compact && "primary" }, chooseFiles, t("choose")),
      button({ id: "paste" }, askForText, t("paste")),
    ),
  );
}

function welcome() {
  const steps = [
    [t("stepRead"), t("stepReadAbout")],
    [t("stepCheck"), t("stepCheckAbout")],
    [t("stepTake"), t("stepTakeAbout")],
  ];
  return h(
    "div",
    "welcome",
    h("h1", {}, t("headline")),
    h("p", "lead", t("lead")),
    dropZone(false),
    h("p", "sample", t("noFile"), button({ id: "sample", class: "link" }, readSample, t("trySample"))),
    h(
      "ol",
      "steps",
      steps.map(([title, about]) => h("li", {}, h("strong", {}, title), h("span", "muted", about))),
    ),
  );
}

/** @param {import("../lib/types.js").Summary} summary */
function standing({ doubts, estimated }) {
  const tags = [
    doubts > 0 && h("span", "tag doubt", t("doubts", doubts)),
    (estimated.start || estimated.weeks) && h("span", "tag", t("needsDates")),
    estimated.bells && h("span", "tag", t("needsBells")),
  ].filter(Boolean);
  return h("p", "tags", tags.length > 0 ? tags : h("span", "tag good", t("noDoubts")));
}

/** @param {Entry} entry */
function tile({ id, draft }) {
  const tick = h("input", { id: `tick-${id}`, type: "checkbox", checked: !unticked.has(id), "aria-label": t("include", draft.name) });
  tick.addEventListener("change", () => {
    if (!unticked.delete(id)) unticked.add(id);
    showStart();
  });
  const remove = async () => {
    await removeEntry(id);
    toast(t("removed", draft.name), { action: [t("undo"), undo] });
  };
  return h(
    "li",
    "panel tile",
    work.entries.length > 1 && tick,
    h(
      "a",
      { id: `open-${id}`, href: `#/check/${id}` },
      h("strong", {}, draft.name),
      h("span", "muted", dotted([contents(draft.summary), draft.file])),
      standing(draft.summary),
    ),
    iconButton("close", t("remove", draft.name), remove),
  );
}

function shelf() {
  const matching = () => work.entries.filter(({ draft }) => `${draft.name} ${draft.file}`.toLowerCase().includes(search.toLowerCase().trim()));
  const ticked = work.entries.filter(({ id }) => !unticked.has(id)).map(({ draft }) => draft);
  const tiles = h("ul", "tiles", matching().map(tile));
  const finder = h("input", { id: "find", type: "search", value: search, placeholder: t("findClass"), "aria-label": t("findClass") });
  finder.addEventListener("input", () => {
    search = finder.value;
    fill(tiles, matching().map(tile));
  });
  const allTicked = ticked.length === work.entries.length;
  const tickAll = () => {
    unticked.clear();
    if (allTicked) for (const { id } of work.entries) unticked.add(id);
    showStart();
  };
  const clear = async () => (await confirm(t("clear"), t("clearAbout"), t("clear"))) && clearWork();
  const several = work.entries.length > 1;
  return h(
    "section",
    "shelf",
    h(
      "header",
      "heading",
      h("div", {}, h("h1", {}, t("timetables", work.entries.length)), h("p", "muted", t("pickOne"))),
      h(
        "div",
        "buttons",
        (work.entries.length >= many || search !== "") && finder,
        several && button({ id: "tick-all", class: "quiet" }, tickAll, allTicked ? t("tickNone") : t("tickAll")),
        several && button({ id: "free", disabled: ticked.length < 2 }, () => offerFreeTable(ticked), t("freeTable")),
        several &&
          button(
            { id: "zip", class: "primary", disabled: ticked.length === 0 },
            () => offerFormats(ticked),
            icon("download"),
            t("downloadSome", ticked.length),
          ),
      ),
    ),
    tiles,
    dropZone(true),
    h("p", "footnote", t("keptHere"), button({ id: "clear", class: "link" }, clear, t("clear"))),
  );
}

export function showStart() {
  document.title = `kebiao · ${t("headline")}`;
  fill(region("screen"), work.entries.length === 0 ? welcome() : shelf());
}
