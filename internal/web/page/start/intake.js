// Sends files to be read, one after another, and shows the progress and the failures.

/** @import { BellsForm, Problem } from "../lib/types.js" */
/** @import { Entry } from "../lib/work.js" */

import { call, readings } from "../lib/api.js";
import { button, fill, h, region } from "../lib/dom.js";
import { icon, iconButton } from "../lib/icons.js";
import { detailOf } from "../lib/problem.js";
import { session } from "../lib/session.js";
import { problemOf, toast } from "../lib/toast.js";
import { dotted, t } from "../lib/words.js";
import { addEntries, revise, setFailures, undo, work } from "../lib/work.js";

/** @typedef {{ name: string, path: string, body: Blob }} Upload */

/** @type {{ file: string, status: string, done: number, total: number, stop: AbortController } | undefined} */
let progress;
let queue = Promise.resolve();

const nameOf = (/** @type {string} */ file) => file || t("pastedText");

function progressPanel() {
  if (!progress) return undefined;
  const { file, status, done, total, stop } = progress;
  return h(
    "div",
    "panel progress",
    h("p", {}, h("strong", {}, t("reading", nameOf(file))), h("span", "muted", dotted([total > 1 && t("position", done + 1, total), status]))),
    button({ id: "stop", class: "quiet" }, () => stop.abort(), t("stop")),
    h("progress", { max: total, value: total > 1 && done, "aria-label": t("reading", nameOf(file)) }),
  );
}

export function showIntake() {
  const failures = work.failures.map((failure) =>
    h(
      "div",
      "panel failure",
      icon("doubt"),
      h(
        "div",
        "text",
        h("strong", {}, nameOf(failure.file)),
        h("span", {}, failure.problem.text),
        h("span", "muted", failure.problem.hint),
        detailOf(failure.problem),
      ),
      iconButton("close", t("dismiss"), () => setFailures(work.failures.filter((other) => other !== failure))),
    ),
  );
  fill(region("intake"), progressPanel(), failures.length > 0 && h("div", "failures", failures));
}

/**
 * @param {string} file
 * @param {Problem | string} problem
 */
function fail(file, problem) {
  const failure = { file, problem: typeof problem === "string" ? { text: problem, hint: "", fields: [] } : problem };
  return setFailures([...work.failures, failure]);
}

/**
 * A 作息时间表 goes to the timetables that came with it, or else to the one on the screen and its fellows.
 * @param {string} file
 * @param {BellsForm} bells
 * @param {Entry[]} added
 */
async function applyBells(file, bells, added) {
  const chosen = added.length > 0 ? added : work.entries;
  const first = chosen.find((entry) => location.hash.endsWith(`/${entry.id}`)) ?? chosen[0];
  if (!first) return fail(file, t("bellsFirst"));
  const current = (/** @type {Entry} */ entry) => (work.entries.find(({ id }) => id === entry.id) ?? entry).draft;
  const others = chosen.filter((entry) => entry !== first);
  const edited = await call("edit", { draft: current(first), edit: { bells }, week: 0, others: others.map(current) });
  await revise(new Map([first, ...others].map((entry, i) => [entry.id, i === 0 ? edited.draft : edited.others[i - 1]])));
  toast(t("bellsApplied", edited.shared + 1), { action: [t("undo"), undo] });
}

/** @param {Upload[]} uploads */
async function readAll(uploads) {
  const stop = new AbortController();
  /** @type {Entry[]} */
  const added = [];
  /** @type {Map<string, BellsForm>} */
  const bellFiles = new Map();
  // Reading a file again ends its old failure. Within one drop, files of the same name are different people's.
  const old = new Set(work.failures);
  const retry = async (/** @type {string} */ file) => {
    const ended = work.failures.find((failure) => old.has(failure) && failure.file === file);
    if (ended) await setFailures(work.failures.filter((failure) => failure !== ended));
  };
  let earlier = 0;
  for (const [i, { name, path, body }] of uploads.entries()) {
    // An archive turns out to hold several files.
    let inside = 1;
    const advance = (file = name, done = 0, status = "") => {
      const total = earlier + inside + uploads.length - i - 1;
      progress = { file, status, stop, total, done: Math.min(earlier + done, total - 1) };
      showIntake();
    };
    advance();
    await retry(name);
    try {
      if (body.size > session.maxUploadBytes) {
        await fail(name, t("tooLarge", session.maxUploadBytes >> 20));
      } else {
        for await (const line of readings(path, body, stop.signal)) {
          inside = Math.max(line.total, 1);
          advance(line.file, line.done, line.status);
          if (line.file !== name && (line.problem || line.drafts || line.bells)) await retry(line.file);
          if (line.problem) await fail(line.file, line.problem);
          if (line.drafts) added.push(...(await addEntries(line.drafts, line.preview)));
          if (line.bells) bellFiles.set(line.file, line.bells);
        }
      }
    } catch (error) {
      if (stop.signal.aborted) break;
      await fail(name, problemOf(error));
    }
    earlier += inside;
  }
  for (const [file, bells] of bellFiles) await applyBells(file, bells, added).catch((error) => fail(file, problemOf(error)));
  progress = undefined;
  showIntake();
  if (added.length > 0) location.hash = added.length === 1 ? `/check/${added[0].id}` : "/";
}

/** @param {Upload[]} uploads */
function enqueue(uploads) {
  const run = () => readAll(uploads);
  queue = queue.then(run, run);
}

/** @param {File[]} files one with no name is pasted text */
export function readFiles(files) {
  if (files.length > session.maxFiles) toast(t("tooMany", session.maxFiles), { trouble: true });
  else enqueue(files.map(uploadOf));
}

/** @param {File} body its name may begin with a folder */
function uploadOf(body) {
  const { name } = body;
  const folder = name.split("/").at(-2) ?? "";
  return { name, path: `read?${new URLSearchParams({ name, folder })}`, body };
}

export const readSample = () => enqueue([{ name: t("sample"), path: "sample", body: new Blob() }]);

export const readOpened = () => enqueue([{ name: t("openedFiles"), path: "opened", body: new Blob() }]);
