// The screen on which one timetable is checked against its source.

/** @import { Entry } from "../lib/work.js" */

import { call } from "../lib/api.js";
import { button, fill, h, isTyping, region } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { toast } from "../lib/toast.js";
import { dotted, t } from "../lib/words.js";
import { previewOf, redo, undo, work } from "../lib/work.js";
import { saveToStore } from "../saved/save.js";
import { downloadCalendar, offerFormats } from "../take/take.js";
import { board } from "./board.js";
import { Desk } from "./desk.js";
import { assumptions, doubtPanel } from "./doubts.js";
import { contents, eventList } from "./events.js";
import { inspector } from "./inspector.js";
import { questions } from "./questions.js";
import { SourcePane } from "./source.js";
import { toolbar } from "./toolbar.js";
import { tray } from "./tray.js";

/** @type {{ id: string, desk: Promise<Desk> } | undefined} */
let current;

export function leaveReview() {
  current = undefined;
}

export function listenForHistoryKeys() {
  addEventListener("keydown", async (event) => {
    const key = event.key.toLowerCase();
    if (isTyping(event) || location.hash.startsWith("#/saved")) return;
    if (key === "escape") (await current?.desk)?.select();
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    const way = key === "y" || event.shiftKey ? "redo" : "undo";
    if (current) (await current.desk).travel(way);
    else ({ undo, redo })[way]();
  });
}

/**
 * Hands over the timetable with every change that the user has made to it.
 * @param {Desk} desk
 * @param {(draft: import("../lib/types.js").Draft) => unknown} take
 */
async function handOver(desk, take) {
  const draft = await desk.latest();
  const unsent = [...document.querySelectorAll("input")].find(
    (input) => input.form?.closest(".questions") && input.name && input.value !== input.defaultValue,
  );
  if (!unsent) return take(draft);
  unsent.focus();
  return toast(t("typedNotSet"));
}

/** @param {Desk} desk */
function heading(desk) {
  const { draft } = desk.entry;
  // A copy of the saved timetable is opened in order to be saved again.
  const isCopy = draft.savedTerm !== "";
  return [
    h("a", { id: "back", class: "button quiet square", href: "#/", title: t("allTimetables"), "aria-label": t("allTimetables") }, icon("back")),
    h("div", "title", h("h1", {}, draft.name), h("p", "muted", dotted([draft.summary.semester, contents(draft.summary).replaceAll(" ", "\u00a0")]))),
    h(
      "div",
      "history",
      iconButton("undo", t("undo"), () => desk.travel("undo"), { id: "undo", disabled: work.past.length === 0 }),
      iconButton("redo", t("redo"), () => desk.travel("redo"), { id: "redo", disabled: work.future.length === 0 }),
    ),
    h(
      "div",
      "buttons",
      button({ id: "save", class: isCopy && "primary" }, () => handOver(desk, saveToStore), t("saveToMine")),
      button({ id: "formats" }, () => handOver(desk, (latest) => offerFormats([latest])), t("otherFormats")),
      button({ id: "calendar", class: !isCopy && "primary" }, () => handOver(desk, downloadCalendar), icon("download"), t("downloadCalendar")),
    ),
  ];
}

/** @param {Entry} entry */
async function open(entry) {
  const [view, preview] = await Promise.all([call("view", { draft: entry.draft, week: 0 }), previewOf(entry)]);
  const parts = {
    heading: h("header", "heading"),
    questions: h("div", "questions"),
    doubts: h("div", "doubts"),
    tray: h("div", "tray-slot"),
    week: h("section", "panel week"),
    notes: h("div", "notes"),
    inspector: h("div", "inspector-slot"),
  };
  const desk = new Desk(entry, view, draw);
  const source = preview && new SourcePane(preview, desk);
  const side = h("aside", "side", source?.element, parts.tray);
  const screen = h(
    "div",
    source ? "review" : "review sourceless",
    parts.heading,
    parts.questions,
    parts.doubts,
    h("div", "panes", side, h("div", "main", parts.week, parts.notes)),
    parts.inspector,
  );
  // What is being typed into a question survives the selection of a lesson.
  let asked = "";

  function draw() {
    if (current?.id !== entry.id) return;
    const wasOnCard = document.activeElement?.matches(".card");
    const asking = JSON.stringify([desk.view.term, desk.view.bells, desk.bellTable, desk.others.length]);
    document.title = `${desk.entry.draft.name} · kebiao`;
    if (!screen.isConnected) fill(region("screen"), screen);
    fill(parts.heading, heading(desk));
    if (asking !== asked) fill(parts.questions, questions(desk));
    if (desk.listsEvents) fill(parts.week, eventList(desk));
    else if (asking !== asked || desk.bellTable === undefined) fill(parts.week, toolbar(desk), board(desk));
    asked = asking;
    fill(parts.doubts, doubtPanel(desk));
    fill(parts.tray, tray(desk));
    fill(parts.notes, assumptions(desk));
    fill(parts.inspector, inspector(desk));
    source?.draw();
    // A card that has moved to another date has another id.
    if (wasOnCard && document.activeElement === document.body) {
      /** @type {HTMLElement | null} */ (screen.querySelector(".card.selected") ?? screen.querySelector(".card"))?.focus({ preventScroll: true });
    }
  }
  return desk;
}

/** @param {Entry} entry */
export async function showReview(entry) {
  if (current?.id !== entry.id) current = { id: entry.id, desk: open(entry) };
  try {
    await (await current.desk).refresh();
  } catch (error) {
    if (!document.querySelector(".review")) leaveReview();
    throw error;
  }
}
