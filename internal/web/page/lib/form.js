// Forms, and the faults that the server finds in them.

/** @import { Child } from "./dom.js" */

import { h } from "./dom.js";
import { problemOf } from "./toast.js";
import { sentences } from "./words.js";

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [className]
 */
export function field(label, control, className = "") {
  return h("label", `field ${className}`, h("span", {}, label), control);
}

/**
 * @param {import("./dom.js").Attributes} attributes
 * @param {string} label
 * @param {(checked: boolean) => unknown} [changed]
 */
export function checkbox(attributes, label, changed) {
  const box = h("input", { type: "checkbox", ...attributes });
  box.addEventListener("change", () => changed?.(box.checked));
  return h("label", "checkbox", box, label);
}

/**
 * A form that shows whatever its action is refused for.
 * @param {import("./dom.js").Attributes | string} attributes
 * @param {(values: Record<string, string>) => Promise<unknown>} action
 * @param {...Child} children
 */
export function form(attributes, action, ...children) {
  const element = h("form", attributes, ...children);
  element.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (element.hasAttribute("aria-busy")) return;
    element.setAttribute("aria-busy", "true");
    try {
      await action(Object.fromEntries([...new FormData(element)].map(([name, value]) => [name, String(value)])));
    } catch (error) {
      showProblem(element, problemOf(error));
    } finally {
      element.removeAttribute("aria-busy");
    }
  });
  return element;
}

/**
 * Marks each faulty field, and says why under it or else at the end of the form.
 * @param {HTMLFormElement} element
 * @param {import("./types.js").Problem} problem
 */
export function showProblem(element, problem) {
  const controls = [...element.elements].filter((control) => control instanceof HTMLInputElement || control instanceof HTMLSelectElement);
  for (const old of element.querySelectorAll(".fault")) old.remove();
  for (const control of controls) control.removeAttribute("aria-invalid");
  const faults = problem.fields.length > 0 ? problem.fields : [{ field: "", text: sentences(problem.text, problem.hint) }];
  const said = new Set();
  faults.forEach((fault, index) => {
    const control = controls.find(({ name }) => name !== "" && name === fault.field);
    const place = control?.closest(".field, .special-day");
    const id = `fault-${index}`;
    control?.setAttribute("aria-invalid", "true");
    control?.setAttribute("aria-describedby", id);
    if (place || !said.has(fault.text)) (place ?? element).append(h("p", { class: "fault", id, role: "alert" }, fault.text));
    said.add(fault.text);
  });
  controls.find((control) => control.hasAttribute("aria-invalid"))?.focus();
}
