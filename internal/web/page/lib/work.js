// The timetables under review and their history. They live in this browser alone.

/** @import { Draft, Failure, Preview } from "./types.js" */

import { keep, recall } from "./storage.js";
import { toast } from "./toast.js";
import { t } from "./words.js";

/**
 * An entry is never changed, so the steps of the history share those that they have in common.
 * @typedef {Readonly<{ id: string, draft: Draft, previewKey: string }>} Entry
 * @typedef {{ entries: Entry[], past: Entry[][], future: Entry[][], failures: Failure[] }} Work
 */

const longestHistory = 100;
const workKey = "work";

/** @returns {Work} */
const nothing = () => ({ entries: [], past: [], future: [], failures: [] });

export let work = nothing();

/** @type {Map<string, Preview>} */
const previews = new Map();
const otherTabs = new BroadcastChannel("work");
let changed = () => {};
let warned = false;

/** @param {() => void} listener is called after each change, also one from another tab */
export async function openWork(listener) {
  const load = async () => {
    work = /** @type {Work | undefined} */ (await recall(workKey).catch(() => undefined)) ?? nothing();
  };
  await load();
  changed = listener;
  otherTabs.onmessage = () => load().then(listener);
}

/** @param {Work} state */
const previewKeys = (state) => new Set([state.entries, ...state.past, ...state.future].flat().map((entry) => entry.previewKey));

/**
 * @param {Work} next
 * @param {[string, unknown][]} [records] to be stored with it
 */
async function become(next, records = []) {
  const needed = previewKeys(next);
  for (const key of previewKeys(work)) {
    if (needed.has(key)) continue;
    previews.delete(key);
    records.push([key, undefined]);
  }
  work = next;
  try {
    await keep([[workKey, next], ...records]);
    otherTabs.postMessage("changed");
  } catch {
    if (!warned) toast(t("notKept"), { trouble: true });
    warned = true;
  }
  changed();
}

const newKey = () => crypto.getRandomValues(new Uint32Array(2)).join("");

/**
 * Adds the timetables of one file. That is no step of the history, so an undo never takes a file away.
 * @param {Draft[]} drafts
 * @param {Preview} [preview]
 */
export async function addEntries(drafts, preview) {
  const previewKey = newKey();
  const added = drafts.map((draft) => ({ id: newKey(), draft, previewKey }));
  const grown = (/** @type {Entry[]} */ entries) => [...entries, ...added];
  if (preview) previews.set(previewKey, preview);
  await become({ ...work, entries: grown(work.entries), past: work.past.map(grown), future: work.future.map(grown) }, [[previewKey, preview]]);
  return added;
}

/** @param {Entry} entry */
export async function previewOf({ previewKey }) {
  return previews.get(previewKey) ?? /** @type {Preview | undefined} */ (await recall(previewKey).catch(() => undefined));
}

/** @param {Entry[]} entries */
const step = (entries) => become({ ...work, entries, past: [...work.past, work.entries].slice(-longestHistory), future: [] });

/** @param {Map<string, Draft>} drafts by the id of their entry */
export function revise(drafts) {
  return step(
    work.entries.map((entry) => {
      const draft = drafts.get(entry.id);
      return draft && JSON.stringify(draft) !== JSON.stringify(entry.draft) ? { ...entry, draft } : entry;
    }),
  );
}

/** @param {string} id */
export const removeEntry = (id) => step(work.entries.filter((entry) => entry.id !== id));

export async function undo() {
  const entries = work.past.at(-1);
  if (entries) await become({ ...work, entries, past: work.past.slice(0, -1), future: [...work.future, work.entries] });
}

export async function redo() {
  const entries = work.future.at(-1);
  if (entries) await become({ ...work, entries, past: [...work.past, work.entries], future: work.future.slice(0, -1) });
}

/** @param {Failure[]} failures */
export const setFailures = (failures) => become({ ...work, failures });

export const clearWork = () => become(nothing());
