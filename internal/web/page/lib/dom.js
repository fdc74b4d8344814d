// Builds elements. Text only ever becomes text nodes, so nothing in a timetable can turn into markup.

/** @typedef {Node | string | false | undefined} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} [attributes] a string is the class; false and undefined leave an attribute out
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (value !== false && value !== undefined && value !== "") element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(nodes(children));
  return element;
}

/** @param {Child[]} children */
function nodes(children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(2)) {
    if (child) fragment.append(child);
  }
  return fragment;
}

/**
 * Joins the class names whose condition holds.
 * @param {string} always
 * @param {Record<string, boolean | undefined>} conditions
 */
export function classes(always, conditions) {
  return [always, ...Object.keys(conditions).filter((name) => conditions[name])].join(" ");
}

/**
 * Sets styles through the object model, which the content security policy allows.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {Record<string, string | number>} properties
 */
export function styled(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(name, String(value));
  return element;
}

/**
 * @param {Attributes | string} attributes
 * @param {(event: MouseEvent) => unknown} action
 * @param {...Child} children
 */
export function button(attributes, action, ...children) {
  const element = h("button", attributes, ...children);
  element.type = "button";
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {Attributes} attributes
 * @param {[value: string | number, label: string][]} options
 * @param {string | number} chosen
 * @param {(value: string) => unknown} [changed]
 */
export function select(attributes, options, chosen, changed) {
  const element = h(
    "select",
    attributes,
    options.map(([value, label]) => h("option", { value }, label)),
  );
  element.value = String(chosen);
  element.addEventListener("change", () => changed?.(element.value));
  return element;
}

/**
 * A row of buttons of which one is on.
 * @template {string | boolean} Value
 * @param {string} name
 * @param {string} label
 * @param {[value: Value, text: string][]} options
 * @param {Value} chosen
 * @param {(value: Value) => unknown} changed
 */
export function segments(name, label, options, chosen, changed) {
  return h(
    "div",
    { class: "segments", role: "group", "aria-label": label },
    options.map(([value, text]) => button({ id: `${name}-${value}`, "aria-pressed": String(value === chosen) }, () => changed(value), text)),
  );
}

/**
 * Replaces an element's content, and gives the focus back to whatever has the same id afterwards.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement?.id : "";
  parent.replaceChildren(nodes(children));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** @param {string} id one of those in index.html */
export function region(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Event} event */
export function isTyping(event) {
  return event.target instanceof Element && event.target.closest("input, textarea, select, dialog") !== null;
}
