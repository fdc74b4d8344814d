// The ways in: dropping, pasting and choosing.

import { dialog, formButtons } from "../lib/dialog.js";
import { h, isTyping } from "../lib/dom.js";
import { form } from "../lib/form.js";
import { session } from "../lib/session.js";
import { t } from "../lib/words.js";
import { readFiles } from "./intake.js";

/**
 * Lists a folder's files, but for hidden ones. It stops just past the limit, which is then reported.
 * @param {FileSystemEntry} entry
 * @param {File[]} files
 */
async function gather(entry, files) {
  if (files.length > session.maxFiles || /^(\.|~\$|thumbs\.db$|desktop\.ini$)/i.test(entry.name)) return;
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    // A folder within the one that was dropped may be all that tells whose the file is.
    const folder = entry.fullPath.split("/").slice(2, -1).at(-1);
    files.push(folder ? new File([file], `${folder}/${file.name}`) : file);
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
    if (some.length === 0) return;
    for (const inner of some) await gather(inner, files);
  }
}

/**
 * A table that is copied from a page or a workbook comes as text, as markup and often as a picture. Only the markup keeps merged cells.
 * @param {DataTransfer | null} data
 */
function copiedTable(data) {
  const markup = data?.getData("text/html") ?? "";
  return /<t[dh][\s>]/i.test(markup) ? new File([`\ufeff${markup}`], "") : undefined;
}

/** @param {DataTransfer | null} data */
async function receive(data) {
  if (!data) return;
  const table = copiedTable(data);
  const text = data.getData("text/plain");
  const entries = [...data.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  let files = [...data.files];
  if (entries.some((entry) => entry.isDirectory)) {
    files = [];
    for (const entry of entries) await gather(entry, files);
  }
  if (table) readFiles([table]);
  else if (files.length > 0) readFiles(files);
  else if (text.trim()) readFiles([new File([text], "")]);
}

export function acceptDrops() {
  const { classList, dataset } = document.body;
  const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
  // A picture or a link that is dragged within the page is no input.
  addEventListener("dragstart", (event) => event.preventDefault());
  addEventListener("dragover", (event) => {
    if (!hasFiles(event) && isTyping(event)) return;
    event.preventDefault();
    dataset.drop = t("dropNow");
    classList.add("dropping");
  });
  addEventListener("dragleave", (event) => event.relatedTarget ?? classList.remove("dropping"));
  addEventListener("drop", (event) => {
    classList.remove("dropping");
    if (!hasFiles(event) && isTyping(event)) return;
    event.preventDefault();
    receive(event.dataTransfer);
  });
  addEventListener("paste", (event) => isTyping(event) || receive(event.clipboardData));
}

export function chooseFiles() {
  document.getElementById("chooser")?.remove();
  const input = h("input", { id: "chooser", type: "file", multiple: true, hidden: true });
  input.addEventListener("change", () => readFiles([...(input.files ?? [])]));
  document.body.appendChild(input).click();
}

export function askForText() {
  const box = dialog();
  const area = h("textarea", { name: "text", rows: 9, required: true, autofocus: true, "aria-label": t("pasteTitle") });
  area.placeholder = t("pasteExample");
  area.addEventListener("paste", (event) => {
    if (!copiedTable(event.clipboardData) && !event.clipboardData?.files.length) return;
    receive(event.clipboardData);
    box.close();
  });
  const submit = async (/** @type {Record<string, string>} */ { text }) => {
    readFiles([new File([text], "")]);
    box.close();
  };
  box.show(t("pasteTitle"), form("", submit, h("p", "muted", t("pasteAbout")), area, formButtons(box, t("pasteRead"))));
}
