// Between a timetable under review and the saved one.

/** @import { Draft } from "../lib/types.js" */

import { call } from "../lib/api.js";
import { dialog } from "../lib/dialog.js";
import { button, h } from "../lib/dom.js";
import { showFailure } from "../lib/problem.js";
import { problemOf, report } from "../lib/toast.js";
import { t } from "../lib/words.js";
import { addEntries, removeEntry, work } from "../lib/work.js";
import { warnings } from "../take/take.js";

/**
 * Says what saving would change, and saves once the user agrees.
 * @param {Draft} draft
 */
export async function saveToStore(draft, box = dialog()) {
  const refused = (/** @type {unknown} */ error) => showFailure(box, t("notSaved"), problemOf(error), () => saveToStore(draft, box));
  const save = async () => {
    await call("save", { draft, dryRun: false });
    box.close();
    location.hash = "/saved";
    // A copy of the saved timetable has served its purpose, and would only go stale.
    const copy = draft.savedTerm && work.entries.find((entry) => entry.draft === draft);
    if (copy) await removeEntry(copy.id);
  };
  box.show(t("saveTitle"), h("progress", { "aria-label": t("saveTitle") }));
  try {
    const plan = await call("save", { draft, dryRun: true });
    box.show(
      t("saveTitle"),
      h("p", {}, plan.summary),
      plan.changes.length > 0 &&
        h(
          "ul",
          "lines",
          plan.changes.map((change) => h("li", {}, change)),
        ),
      warnings(plan.warnings),
      h("p", "muted", t("saveAbout")),
      h(
        "footer",
        {},
        h("span", "spacer"),
        button("", box.close, t("cancel")),
        button({ id: "agree", class: "primary", autofocus: true }, () => save().catch(refused), t("save")),
      ),
    );
  } catch (error) {
    refused(error);
  }
}

/** Opens a copy of the saved timetable on the board, or the copy that is being edited already. */
export async function editSaved() {
  try {
    const draft = await call("saved", {});
    const open = work.entries.find((entry) => entry.draft.savedTerm === draft.savedTerm && entry.draft.revision === draft.revision);
    location.hash = `/check/${(open ?? (await addEntries([draft]))[0]).id}`;
  } catch (error) {
    report(error);
  }
}
