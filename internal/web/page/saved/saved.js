// The screen of the saved timetable.

/** @import { Agenda } from "../lib/types.js" */

import { call } from "../lib/api.js";
import { button, fill, h, region, segments } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { problemOf, report } from "../lib/toast.js";
import { dotted, sentences, showDate, t } from "../lib/words.js";
import { editSaved } from "./save.js";
import { showSubscription } from "./subscribe.js";
import { dayView, monthView, states, weekView } from "./views.js";

const views = { day: dayView, week: weekView, month: monthView };

/** @type {{ span: keyof typeof views, date?: string, search: string }} with no date, the server picks today or the nearest day of term */
let wanted = { span: innerWidth > 700 ? "week" : "day", search: "" };
let latest = 0;

/** The search box outlives each drawing, which would otherwise break off typing in an input method. */
const finder = h("input", { id: "search", type: "search" });
finder.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || go({ search: finder.value }));
finder.addEventListener("compositionend", () => go({ search: finder.value }));

const parts = { heading: h("header", "heading"), controls: h("div", "controls"), body: h("div") };
const screen = h("div", "agenda", parts.heading, h("section", "panel", h("header", "toolbar", parts.controls, finder), parts.body));

// The states follow the clock, and the timetable may be changed from elsewhere.
setInterval(() => screen.isConnected && !document.hidden && !document.querySelector("dialog") && showSaved().catch(() => {}), 60_000);

/** @param {Partial<typeof wanted>} change */
function go(change) {
  wanted = { ...wanted, ...change };
  return showSaved().catch(report);
}

/** @param {Agenda} agenda */
function caption({ date, days, week }) {
  const weekName = week > 0 && t("week", week);
  if (wanted.span === "month") return showDate(date, "month");
  if (wanted.span === "day") return dotted([showDate(date, "full"), weekName]);
  return dotted([`${showDate(days[0].date, "day")} – ${showDate(days[days.length - 1].date, "day")}`, weekName]);
}

/** @param {Agenda} agenda */
function controls(agenda) {
  /** @type {[keyof typeof views, string][]} */
  const spans = [
    ["day", t("spanDay")],
    ["week", t("spanWeek")],
    ["month", t("spanMonth")],
  ];
  return [
    h(
      "div",
      "stepper",
      iconButton("back", t("earlier"), () => go({ date: agenda.previous }), { id: "earlier" }),
      button({ id: "today", class: "quiet" }, () => go({ date: agenda.today }), t("today")),
      iconButton("next", t("later"), () => go({ date: agenda.next }), { id: "later" }),
    ),
    h("h2", { "aria-live": "polite" }, caption(agenda)),
    segments("span", t("span"), spans, wanted.span, (span) => go({ span })),
  ];
}

/** @param {Agenda} agenda */
function found({ days, nextMatch }) {
  const count = days.flatMap(({ items }) => items).length;
  const jump = nextMatch && button({ id: "next-match", class: "link" }, () => go({ date: nextMatch }), t("nextMatch", showDate(nextMatch, "day")));
  return wanted.search.trim() !== "" && h("p", { class: "found", role: "status" }, count > 0 ? t("matches", count) : t("noMatch"), jump);
}

/** @type {(title: string, about: string, ...more: import("../lib/dom.js").Child[]) => HTMLElement} */
const announcement = (title, about, ...more) => h("div", "welcome", h("h1", {}, title), h("p", "lead", about), ...more);

export async function showSaved() {
  const turn = ++latest;
  const agenda = await call("agenda", wanted).catch(problemOf);
  if (turn !== latest || !location.hash.startsWith("#/saved")) return;
  document.title = `${t("navSaved")} · kebiao`;
  if ("text" in agenda) return fill(region("screen"), announcement(t("notShown"), sentences(agenda.text, agenda.hint)));
  if (agenda.empty) {
    return fill(
      region("screen"),
      announcement(t("nothingSaved"), t("nothingSavedAbout"), h("a", { class: "button primary", href: "#/" }, t("navFiles"))),
    );
  }
  if (!screen.isConnected) fill(region("screen"), screen);
  finder.placeholder = t("search");
  finder.setAttribute("aria-label", t("search"));
  fill(
    parts.heading,
    h("div", "title", h("h1", {}, t("navSaved")), h("p", "muted", agenda.term)),
    agenda.term !== "" &&
      h(
        "div",
        "buttons",
        button({ id: "edit-saved" }, editSaved, icon("edit"), t("edit")),
        button({ id: "subscribe" }, () => showSubscription(false), icon("link"), t("subscribe")),
      ),
  );
  fill(parts.controls, controls(agenda));
  fill(
    parts.body,
    h(
      "ul",
      { class: "legend", "aria-label": t("legend") },
      Object.entries(states()).map(([state, name]) => h("li", state, name)),
    ),
    found(agenda),
    agenda.warnings.map((warning) => h("p", "found", warning)),
    (wanted.span !== "day" || wanted.search === "" || agenda.days[0].items.length > 0) &&
      views[wanted.span](agenda, (date) => go({ span: "day", date })),
  );
}
