// What the server says about itself, and the token that it may ask for.

import { call, caller, Unanswered } from "./api.js";
import { fill, h, region } from "./dom.js";
import { field, form, showProblem } from "./form.js";
import { preference } from "./storage.js";
import { loadWords, t } from "./words.js";

/** @type {import("./types.js").Session} */
export let session;

/** Loads the words and the session, asking for the token until the server accepts one. */
export async function connect() {
  caller.language = preference("language");
  caller.token ||= preference("token");
  await loadWords();
  if (await enter()) return;
  await new Promise((resolve) => {
    const input = h("input", { id: "token", name: "token", type: "password", required: true, autocomplete: "off", pattern: " *[!-~]+ *" });
    const asking = form(
      "panel gate",
      async (values) => {
        caller.token = values.token.trim();
        if (await enter()) resolve(preference("token", caller.token));
        else showProblem(asking, { text: "", hint: "", fields: [{ field: "token", text: t("tokenWrong") }] });
      },
      h("h1", {}, t("tokenTitle")),
      h("p", "muted", t("tokenAbout")),
      field(t("token"), input),
      h("button", "primary", t("tokenEnter")),
    );
    fill(region("screen"), asking);
    input.focus();
  });
}

async function enter() {
  try {
    session = await call("session", {});
    return true;
  } catch (error) {
    if (error instanceof Unanswered && error.status === 401) return false;
    throw error;
  }
}
