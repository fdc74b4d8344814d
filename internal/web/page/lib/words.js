// The page's words, which come from the server's catalogue, and its dates.

import { call } from "./api.js";

/** @type {import("./types.js").Words} */
let words = { language: "zh", texts: {} };

export async function loadWords() {
  words = await call("words", {});
  document.documentElement.lang = words.language === "zh" ? "zh-CN" : "en";
}

export const language = () => words.language;

/**
 * Words a text. One with two forms, parted by |, takes the first if its first argument is 1.
 * @param {string} key
 * @param {...(string | number)} args
 */
export function t(key, ...args) {
  const forms = (words.texts[key] ?? key).split("|");
  let next = 0;
  return forms[args[0] === 1 ? 0 : forms.length - 1].replace(/%[sd]/g, () => String(args[next++]));
}

/** @satisfies {Record<string, Intl.DateTimeFormatOptions>} */
const dateStyles = {
  short: { month: "numeric", day: "numeric" },
  day: { month: "short", day: "numeric" },
  full: { year: "numeric", month: "short", day: "numeric", weekday: "short" },
  month: { year: "numeric", month: "long" },
  weekday: { weekday: "short" },
};

/**
 * @param {string} date such as 2026-09-07
 * @param {keyof typeof dateStyles} style
 */
export function showDate(date, style) {
  return new Date(date).toLocaleDateString(document.documentElement.lang, { ...dateStyles[style], timeZone: "UTC" });
}

/** @param {(string | false | undefined)[]} parts those that are empty are left out */
export const dotted = (parts) => parts.filter(Boolean).join(" · ");

/** @param {string[]} parts whole sentences, between which Chinese has no space */
export const sentences = (...parts) => parts.join(language() === "zh" ? "" : " ");
