// The page holds every week ready made. This script only chooses what to show.
(() => {
  "use strict";

  /**
   * @template {Element} T
   * @param {string} id
   * @param {new () => T} kind
   * @returns {T}
   */
  function byId(id, kind) {
    const element = document.getElementById(id);
    if (!(element instanceof kind)) throw new Error("the page lacks #" + id);
    return element;
  }

  /**
   * @param {string} selector
   * @returns {HTMLElement[]}
   */
  function all(selector) {
    return Array.from(document.querySelectorAll(selector)).filter((element) => element instanceof HTMLElement);
  }

  /** @param {string} id */
  function contentOf(id) {
    return byId(id, HTMLTemplateElement).content;
  }

  // Without a script, as in some previews, the page shows the whole term and no controls.
  byId("controls", HTMLTemplateElement).replaceWith(contentOf("controls"));
  const view = byId("view", HTMLElement);
  const termBoard = view.children[0];
  const week = byId("week", HTMLSelectElement);
  const previous = byId("previous", HTMLButtonElement);
  const next = byId("next", HTMLButtonElement);
  const now = byId("now", HTMLButtonElement);
  const search = byId("search", HTMLInputElement);
  const status = byId("status", HTMLElement);
  const details = byId("details", HTMLElement);

  /** Returns the date at the school, as 2026-09-07. */
  function dateAtSchool() {
    const timeZone = document.documentElement.dataset.timezone;
    const parts = new Intl.DateTimeFormat("en", { timeZone, year: "numeric", month: "2-digit", day: "2-digit" }).formatToParts(Date.now());
    return ["year", "month", "day"].map((type) => parts.find((part) => part.type === type)?.value).join("-");
  }

  let today = dateAtSchool();

  /** Returns the index of today's week, or 0, that of the whole term, if there is none. */
  function currentWeek() {
    const holdsToday = (/** @type {HTMLOptionElement} */ { dataset: { first, last } }) => first && last && first <= today && today <= last;
    return Math.max(Array.from(week.options).findIndex(holdsToday), 0);
  }

  /** @param {number} index */
  function showWeek(index) {
    week.selectedIndex = index;
    view.replaceChildren(index === 0 ? termBoard : contentOf("week-" + week.value).cloneNode(true));
    status.dataset.week = index === 0 ? "" : week.options[index].text;
    previous.disabled = index === 0;
    next.disabled = index === week.length - 1;
    now.disabled = currentWeek() === 0;
    byId("days", HTMLElement).replaceChildren(...all(".day").map(dayButton));
    filter();
  }

  /**
   * Marks a day if it is today, and returns a button that scrolls to it.
   * @param {HTMLElement} day
   */
  function dayButton(day) {
    const button = document.createElement("button");
    button.textContent = day.querySelector("h2 span")?.textContent ?? "";
    button.addEventListener("click", () => day.scrollIntoView());
    for (const element of [day, button]) element.classList.toggle("today", day.dataset.date === today);
    return button;
  }

  /** @param {string} text */
  function fold(text) {
    return text.normalize("NFKC").toLowerCase();
  }

  /**
   * Returns what the search looks in: a card's details, without their labels.
   * @param {HTMLElement} card
   */
  function textOf(card) {
    const values = contentOf("details-" + card.dataset.details).querySelectorAll("h3, dd");
    return fold(Array.from(values, (value) => value.textContent).join("\n"));
  }

  function filter() {
    const chosen = document.querySelector(".types :checked");
    const type = chosen instanceof HTMLInputElement ? chosen.value : "";
    const words = fold(search.value).split(/\s+/).filter(Boolean);
    const cards = all(".card");
    for (const card of cards) {
      card.hidden = (type !== "" && card.dataset.type !== type) || !words.every((word) => textOf(card).includes(word));
    }
    const hidden = cards.filter((card) => card.hidden).length;
    // A filtered timetable must not pass for a free day.
    status.textContent = hidden > 0 ? "已筛选：显示 " + (cards.length - hidden) + " 项，隐藏 " + hidden + " 项。" : cards.length === 0 ? "没有课。" : "";
    hideDetails();
  }

  /** @type {HTMLElement | null} The card whose details are shown. */
  let described = null;

  /**
   * @param {HTMLElement} card
   * @param {boolean} pinned Whether the details stay when the pointer leaves.
   */
  function showDetails(card, pinned) {
    hideDetails();
    described = card;
    card.setAttribute("aria-describedby", details.id);
    details.replaceChildren(contentOf("details-" + card.dataset.details).cloneNode(true));
    details.classList.toggle("pinned", pinned);
    details.hidden = false;
    placeDetails();
  }

  /** Puts the details beside their card, inside the window. */
  function placeDetails() {
    if (!described) return;
    const gap = 8;
    const card = described.getBoundingClientRect();
    const { clientWidth, clientHeight } = document.documentElement;
    const fitsRight = card.right + details.offsetWidth + 2 * gap <= clientWidth;
    details.style.left = Math.max(fitsRight ? card.right + gap : card.left - gap - details.offsetWidth, gap) + "px";
    details.style.top = Math.max(Math.min(card.top, clientHeight - details.offsetHeight - gap), gap) + "px";
  }

  function hideDetails() {
    described?.removeAttribute("aria-describedby");
    described = null;
    details.classList.remove("pinned");
    details.hidden = true;
  }

  /** @param {Event} event */
  function cardOf({ target }) {
    const card = target instanceof Element ? target.closest(".card") : null;
    return card instanceof HTMLElement ? card : null;
  }

  function isPinned() {
    return details.classList.contains("pinned");
  }

  document.addEventListener("pointerover", (event) => {
    const card = cardOf(event);
    if (event.pointerType === "touch" || isPinned() || card === described) return;
    if (card) showDetails(card, false);
    else if (described !== document.activeElement) hideDetails();
  });
  // Safari on a phone sends no click from a bare page, so this is not left to the click.
  document.addEventListener("pointerdown", (event) => {
    if (!cardOf(event) && !(event.target instanceof Node && details.contains(event.target))) hideDetails();
  });
  view.addEventListener("click", (event) => {
    const card = cardOf(event);
    if (card && !(card === described && isPinned())) showDetails(card, true);
    else hideDetails();
  });
  document.addEventListener("focusin", (event) => {
    const card = cardOf(event);
    if (card && card !== described) showDetails(card, false);
    else if (!card && event.target !== details) hideDetails();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") hideDetails();
  });
  addEventListener("scroll", placeDetails);
  addEventListener("resize", placeDetails);

  /** Finds the largest scale at which the grid fits one landscape A4 page. */
  function fitToPage() {
    const [pageWidth, pageHeight, smallest] = [1040, 700, 0.4];
    const sheet = byId("sheet", HTMLElement);
    const controls = all(".controls")[0];
    // Paper gets the grid even from a phone, so the phone's rules are off while measuring.
    const phoneRules = Array.from(document.styleSheets[0].cssRules)
      .filter((rule) => rule instanceof CSSMediaRule)
      .filter((rule) => rule.media.mediaText.includes("max-width"));
    phoneRules.forEach((rule) => (rule.media.mediaText = rule.media.mediaText.replace("screen", "print")));
    controls.hidden = true;
    let scale = 1;
    for (; scale > smallest; scale -= 0.02) {
      sheet.style.width = pageWidth / scale + "px";
      if (sheet.offsetHeight * scale <= pageHeight) break;
    }
    sheet.style.width = "";
    controls.hidden = false;
    phoneRules.forEach((rule) => (rule.media.mediaText = rule.media.mediaText.replace("print", "screen")));
    sheet.style.setProperty("--fit", scale.toFixed(2));
  }

  addEventListener("beforeprint", fitToPage);
  byId("print", HTMLButtonElement).addEventListener("click", () => print());
  week.addEventListener("change", () => showWeek(week.selectedIndex));
  previous.addEventListener("click", () => showWeek(week.selectedIndex - 1));
  next.addEventListener("click", () => showWeek(week.selectedIndex + 1));
  now.addEventListener("click", () => showWeek(currentWeek()));
  all(".controls input").forEach((input) => input.addEventListener("input", filter));

  // A tab may stay open for weeks.
  function followTheDate() {
    if (today === dateAtSchool()) return;
    const wasCurrent = week.selectedIndex === currentWeek();
    today = dateAtSchool();
    showWeek(wasCurrent ? currentWeek() : week.selectedIndex);
  }

  document.addEventListener("visibilitychange", followTheDate);
  setInterval(followTheDate, 60 * 1000);
  showWeek(currentWeek());
})();
