import { button } from "./dom.js";

// Strokes on a square of 24.
const paths = {
  add: "M12 5v14M5 12h14",
  less: "M5 12h14",
  back: "M14.5 6l-6 6 6 6",
  next: "M9.5 6l6 6-6 6",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7.5",
  undo: "M9 5L4.5 9.5 9 14M5 9.5h9.5a5 5 0 010 10H10",
  redo: "M15 5l4.5 4.5L15 14M19 9.5H9.5a5 5 0 000 10H14",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 19.5h14",
  upload: "M12 16V5M7.5 9L12 4.5 16.5 9M5 19.5h14",
  calendar: "M4.5 6.5h15v13h-15zM4.5 10.5h15M8.5 4v4M15.5 4v4",
  clock: "M12 4a8 8 0 100 16 8 8 0 000-16zM12 8v4.5l3 1.5",
  doubt: "M12 4a8 8 0 100 16 8 8 0 000-16zM12 8v5M12 16v.1",
  edit: "M5 19l1-4L16 5l3 3L9 18zM14 7l3 3",
  bin: "M5 7h14M10 7V4.5h4V7M7 7l1 12.5h8L17 7",
  phone: "M7.5 3.5h9v17h-9zM11 17.5h2",
  grip: "M9 7v.1M15 7v.1M9 12v.1M15 12v.1M9 17v.1M15 17v.1",
  link: "M10 14l4-4M11 7l2-2a4 4 0 016 6l-2 2M13 17l-2 2a4 4 0 01-6-6l2-2",
  save: "M7 4h10v16l-5-4-5 4z",
};

/** @typedef {keyof typeof paths} Icon */

/** @param {Icon} name */
export function icon(name) {
  const space = "http://www.w3.org/2000/svg";
  const picture = document.createElementNS(space, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.setAttribute("aria-hidden", "true");
  picture.setAttribute("class", "icon");
  picture.appendChild(document.createElementNS(space, "path")).setAttribute("d", paths[name]);
  return picture;
}

/**
 * @param {Icon} name
 * @param {string} label
 * @param {() => unknown} action
 * @param {import("./dom.js").Attributes} [attributes]
 */
export function iconButton(name, label, action, attributes) {
  return button({ class: "quiet square", title: label, "aria-label": label, ...attributes }, action, icon(name));
}
