// Narrows the 无课表 to one week or one person. The page is complete without it.
"use strict";

(() => {
  /**
   * @typedef {{weeks: number[], people: number[], label: string}} Group People, as indexes of names, and their free weeks.
   * @typedef {{number: number, dates: string[]}} Week
   * @typedef {{names: string[], cells: Group[][], weeks: Week[], shades: number}} Data
   */

  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

  /** @type {Data} */
  const data = JSON.parse(byId("data").textContent || "");
  const weekChoice = /** @type {HTMLSelectElement} */ (byId("week"));
  const personChoice = /** @type {HTMLSelectElement} */ (byId("person"));
  const cells = all(".cell");
  const usualShades = cells.map((cell) => cell.dataset.shade);

  /**
   * @param {number} free
   * @param {number} total
   */
  function shade(free, total) {
    if (free === 0) return 0;
    return free === total ? data.shades - 1 : 1 + Math.floor((free / total) * (data.shades - 2));
  }

  /**
   * @param {Group[]} groups
   * @param {Week | undefined} week
   * @param {number} person An index of the names, or -1 for everyone.
   * @returns {{count: string, names: string, shade: number}}
   */
  function narrow(groups, week, person) {
    const free = groups.filter((group) => !week || group.weeks.includes(week.number));
    if (person < 0) {
      const people = free.flatMap((group) => group.people).sort((a, b) => a - b);
      const names = people.map((index) => data.names[index]).join("、");
      return { count: people.length > 0 ? `${people.length} 人` : "—", names, shade: shade(people.length, data.names.length) };
    }
    const own = free.find((group) => group.people.includes(person));
    if (!own || own.weeks.length === 0) return { count: "有课", names: "", shade: 0 };
    if (week || own.weeks.length === data.weeks.length) return { count: "有空", names: "", shade: data.shades - 1 };
    return { count: `${own.label}有空`, names: "", shade: shade(own.weeks.length, data.weeks.length) };
  }

  function show() {
    const chosenWeek = data.weeks[weekChoice.selectedIndex - 1];
    const week = data.weeks.length === 1 ? data.weeks[0] : chosenWeek;
    const person = personChoice.selectedIndex - 1;
    const chosen = [chosenWeek && `第${chosenWeek.number}周`, data.names[person]].filter(Boolean);
    document.body.classList.toggle("narrow", chosen.length > 0);
    byId("chosen").textContent = chosen.length > 0 ? `　只显示：${chosen.join("，")}` : "";
    all(".date").forEach((date, day) => (date.textContent = week?.dates[day] ?? ""));
    cells.forEach((cell, index) => {
      cell.dataset.shade = usualShades[index];
      if (chosen.length === 0) return;
      const result = narrow(data.cells[index] ?? [], week, person);
      const count = Object.assign(document.createElement("p"), { className: "count", textContent: result.count });
      cell.querySelector(".narrowed")?.replaceChildren(count, result.names);
      cell.dataset.shade = String(result.shade);
    });
  }

  data.weeks.forEach((week) => weekChoice.add(new Option(`第${week.number}周`, String(week.number))));
  data.names.forEach((name) => personChoice.add(new Option(name)));
  byId("controls").addEventListener("change", show);
  byId("controls").hidden = false;
})();
