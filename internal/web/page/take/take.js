// Downloads, and how to load each in its app.

/** @import { Dialog } from "../lib/dialog.js" */
/** @import { Download, Draft, Format } from "../lib/types.js" */

import { call } from "../lib/api.js";
import { dialog } from "../lib/dialog.js";
import { button, h, select } from "../lib/dom.js";
import { field } from "../lib/form.js";
import { icon } from "../lib/icons.js";
import { showFailure } from "../lib/problem.js";
import { session } from "../lib/session.js";
import { preference } from "../lib/storage.js";
import { problemOf } from "../lib/toast.js";
import { t } from "../lib/words.js";
import { work } from "../lib/work.js";
import { offerToPhone } from "./phone.js";

const calendarFormat = "ics";
const usualAlarm = "15";

const alarmMinutes = () => Number(preference("alarm") || usualAlarm);

/** @param {Download} download */
function saveFile({ name, data }) {
  const address = URL.createObjectURL(new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], { type: "application/octet-stream" }));
  h("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}

/** @param {string[]} lines */
export const warnings = (lines) =>
  lines.length > 0 &&
  h(
    "ul",
    "warnings",
    lines.map((line) => h("li", {}, line)),
  );

/**
 * Fetches a file, hands it to the browser, and says what to do with it.
 * @param {Dialog} box
 * @param {() => Promise<Download>} make
 * @param {string} about the line on its format, which serves where it needs no steps
 * @param {import("../lib/dom.js").Child[]} buttons
 */
async function deliver(box, make, about, buttons) {
  box.show(t("making"), h("progress", { "aria-label": t("making") }));
  try {
    const download = await make();
    saveFile(download);
    box.show(
      t("downloaded"),
      h("p", "file-name", icon("check"), download.name),
      warnings(download.warnings),
      download.steps.length > 0
        ? [
            h("h3", {}, t("howToLoad")),
            h(
              "ul",
              "lines",
              download.steps.map((step) => h("li", {}, step)),
            ),
          ]
        : h("p", {}, about),
      download.notes.length > 0 &&
        h(
          "ul",
          "lines muted",
          download.notes.map((note) => h("li", {}, note)),
        ),
      h("footer", {}, ...buttons, h("span", "spacer"), button({ id: "done", class: "primary" }, box.close, t("done"))),
    );
  } catch (error) {
    showFailure(box, t("notMade"), problemOf(error), () => deliver(box, make, about, buttons));
  }
}

/** @type {(box: Dialog, drafts: Draft[], format: Pick<Format, "name" | "about">) => Promise<void>} */
function download(box, drafts, { name, about }) {
  const make = () => call("export", { drafts, format: name, alarmMinutes: alarmMinutes() });
  return deliver(box, make, about, [
    name === calendarFormat && drafts.length === 1 && phoneButton(box, drafts[0]),
    button({ id: "more-formats", class: "quiet" }, () => offerFormats(drafts, box), t("otherFormats")),
  ]);
}

/** @type {(box: Dialog, draft: Draft) => HTMLElement} */
const phoneButton = (box, draft) => button({ id: "phone" }, () => offerToPhone(box, draft, alarmMinutes()), icon("phone"), t("toPhone"));

/** @param {Draft} draft */
export const downloadCalendar = (draft) => download(dialog(), [draft], { name: calendarFormat, about: "" });

/** @type {(formats: Format[], pick: (format: Format) => unknown) => HTMLElement} */
function formatList(formats, pick) {
  return h(
    "div",
    "formats",
    formats.map((format) =>
      button({ id: `format-${format.name}` }, () => pick(format), h("strong", {}, format.title), h("span", "muted", format.about)),
    ),
  );
}

/**
 * @param {Draft[]} drafts several come as a zip
 * @param {Dialog} [box]
 */
export function offerFormats(drafts, box = dialog()) {
  const group = (/** @type {boolean} */ forApp) =>
    formatList(
      session.formats.filter((format) => format.forApp === forApp),
      (format) => download(box, drafts, format),
    );
  /** @type {[number, string][]} */
  const alarms = [0, 5, 10, 15, 20, 30, 60].map((minutes) => [minutes, minutes === 0 ? t("noAlarm") : t("alarmBefore", minutes)]);
  box.show(
    drafts.length > 1 ? t("zipTitle", drafts.length) : t("formatsTitle"),
    h("h3", {}, t("forApps")),
    group(true),
    h("h3", {}, t("forPeople")),
    group(false),
    h(
      "footer",
      {},
      field(
        t("alarm"),
        select({ id: "alarm" }, alarms, alarmMinutes(), (minutes) => preference("alarm", minutes)),
        "inline",
      ),
      h("span", "spacer"),
      drafts.length === 1 && phoneButton(box, drafts[0]),
    ),
  );
}

/** @param {Draft[]} drafts */
export function offerFreeTable(drafts) {
  const box = dialog();
  const pick = (/** @type {Format} */ { name, about }) =>
    deliver(box, () => call("free", { drafts, failures: work.failures, format: name }), about, []);
  box.show(t("freeTable"), h("p", "muted", t("freeAbout", drafts.length)), formatList(session.freeFormats, pick));
}
