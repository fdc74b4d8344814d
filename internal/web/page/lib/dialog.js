/** @import { Child } from "./dom.js" */

import { button, fill, h } from "./dom.js";
import { iconButton } from "./icons.js";
import { hideToast } from "./toast.js";
import { t } from "./words.js";

/**
 * A modal dialog, which leaves the page when it is closed.
 * @typedef {{ show: (title: string, ...content: Child[]) => void, close: () => void, closed: Promise<void> }} Dialog
 */

/** @returns {Dialog} one that opens when it is first given something to show */
export function dialog() {
  hideToast();
  const opener = document.activeElement?.id;
  const element = h("dialog", { "aria-labelledby": "dialog-title" });
  const close = () => element.close();
  let ended = false;
  /** @type {Promise<void>} */
  const closed = new Promise((resolve) => {
    element.addEventListener("close", () => {
      ended = true;
      element.remove();
      // The button that opened it may have been drawn anew meanwhile.
      if (opener && document.activeElement === document.body) document.getElementById(opener)?.focus({ preventScroll: true });
      resolve();
    });
  });
  /** @type {Dialog["show"]} */
  const show = (title, ...content) => {
    if (ended) return;
    const heading = h("h2", { id: "dialog-title", tabindex: -1 }, title);
    fill(element, h("header", {}, heading, iconButton("close", t("close"), close)), h("div", "content", ...content));
    if (!element.open) document.body.appendChild(element).showModal();
    /** @type {HTMLElement} */ (element.querySelector("[autofocus]") ?? heading).focus();
  };
  return { show, close, closed };
}

/**
 * The buttons that end a form in a dialog.
 * @param {Dialog} box
 * @param {string} label
 * @param {Child} [aside]
 */
export function formButtons(box, label, aside) {
  return h("footer", {}, aside, h("span", "spacer"), button("", box.close, t("cancel")), h("button", "primary", label));
}

/**
 * Asks before a step that cannot be undone.
 * @param {string} title
 * @param {string} text
 * @param {string} label
 * @returns {Promise<boolean>}
 */
export async function confirm(title, text, label) {
  const box = dialog();
  let agreed = false;
  const agree = () => {
    agreed = true;
    box.close();
  };
  const cancel = button({ autofocus: true }, box.close, t("cancel"));
  const proceed = button({ class: "primary destructive", id: "agree" }, agree, label);
  box.show(title, h("p", {}, text), h("footer", {}, h("span", "spacer"), cancel, proceed));
  await box.closed;
  return agreed;
}
