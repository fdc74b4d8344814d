// The state of the timetable under review, and the one way in which it is changed.

/** @import { Card, Edit, Notice, Source, View } from "../lib/types.js" */
/** @import { Entry } from "../lib/work.js" */

import { call } from "../lib/api.js";
import { hideToast, report, toast } from "../lib/toast.js";
import { language, t } from "../lib/words.js";
import { redo, revise, undo, work } from "../lib/work.js";

export class Desk {
  /** The week on the board, or 0 for all. */
  week = 0;
  /** Whether, in the view of one week, a change is for that week alone. */
  once = true;
  /** Whether the term and the bells are set for the other timetables too. */
  share = true;
  /** @type {number | undefined} the bell table that is being edited */
  bellTable;
  /** @type {{ meeting?: string, card?: string, doubt?: string, event?: number }} what the user is looking at */
  focus = {};

  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** What the view was made from. */
  #shown = "";

  /**
   * @param {Entry} entry
   * @param {View} view
   * @param {() => void} draw
   */
  constructor(entry, view, draw) {
    this.entry = entry;
    this.view = view;
    this.draw = draw;
    this.#shown = this.#subject(entry.draft);
  }

  /** @param {import("../lib/types.js").Draft} draft */
  #subject(draft) {
    return [language(), this.week, draft.accepted, draft.data].join();
  }

  get cards() {
    return this.view.stacks.flatMap((stack) => stack.cards);
  }

  /** @returns {Card | undefined} */
  get card() {
    const { cards, focus } = this;
    return cards.find(({ key }) => key === focus.card) ?? cards.find(({ target }) => target.meeting === focus.meeting);
  }

  /** @returns {Notice | undefined} */
  get doubt() {
    return this.view.doubts.find(({ key }) => key === this.focus.doubt);
  }

  /** @returns {Source | undefined} */
  get source() {
    const doubted = this.doubt?.source;
    return doubted?.text || doubted?.box ? doubted : (this.card ?? this.view.events[this.focus.event ?? -1])?.source;
  }

  /** Whether a list of events stands in place of a board that would be empty. */
  get listsEvents() {
    const { events, unscheduled } = this.view;
    return (
      events.length > 0 && this.entry.draft.summary.meetings + unscheduled.length === 0 && !this.entry.draft.savedTerm && this.bellTable === undefined
    );
  }

  get others() {
    return work.entries.filter(({ id, draft }) => id !== this.entry.id && draft.sample === this.entry.draft.sample);
  }

  /** @param {Card} card */
  targetOf(card) {
    return { ...card.target, once: this.view.week > 0 && this.once };
  }

  /** @param {Card} [card] */
  select(card) {
    const meeting = card?.target.meeting;
    const doubt = this.view.doubts.find(({ meetings }) => meeting && meetings.includes(meeting));
    this.focus = { meeting, card: card?.key, doubt: doubt?.key };
    this.draw();
  }

  /** @param {number} event its place in the view */
  selectEvent(event) {
    this.focus = { event };
    this.draw();
  }

  /** @param {Notice} doubt */
  async visit(doubt) {
    this.focus = { meeting: doubt.meetings[0], doubt: doubt.key };
    if (doubt.meetings.length > 0 && !this.card) this.week = 0;
    await this.refresh();
    // Where the panes are stacked, it is the source that must stay in sight.
    document.querySelector(matchMedia("(min-width: 901px)").matches ? ".card.selected" : ".source")?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Runs one piece of work after those before it, so that each edit starts from the last one's result.
   * @template T
   * @param {() => Promise<T>} task
   */
  #inTurn(task) {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => {});
    return result;
  }

  #catchUp() {
    this.entry = work.entries.find(({ id }) => id === this.entry.id) ?? this.entry;
    return this.entry.draft;
  }

  /** Gives the timetable once the edits that are under way are in it. */
  latest() {
    return this.#inTurn(async () => this.#catchUp());
  }

  /** Draws the timetable as it is now, asking the server only if it has changed. */
  refresh() {
    return this.#inTurn(async () => {
      const draft = this.#catchUp();
      const subject = this.#subject(draft);
      if (subject !== this.#shown) {
        this.view = await call("view", { draft, week: this.week });
        this.#shown = subject;
      }
      this.draw();
    });
  }

  /** @param {number} week */
  showWeek(week) {
    this.week = week;
    return this.refresh().catch(report);
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    return this.#inTurn(async () => {
      const before = work.entries;
      await (way === "undo" ? undo() : redo());
      // All timetables share one history, so the step may have been in another.
      const changed = [...work.entries.filter((entry) => !before.includes(entry)), ...before.filter((entry) => !work.entries.includes(entry))];
      if (changed.length === 0 || changed.some(({ id }) => id === this.entry.id)) hideToast();
      else toast(t("undoneIn", changed[0].draft.name));
    });
  }

  /**
   * Applies an edit, and says so. It rejects if the server refuses.
   * @param {Edit | (() => Edit | undefined)} change a function is called once the edits before it are done
   * @param {string} done
   */
  apply(change, done) {
    return this.#inTurn(async () => {
      const edit = typeof change === "function" ? change() : change;
      if (!edit) return;
      const others = this.share && (edit.term || edit.bells) ? this.others : [];
      const out = await call("edit", { draft: this.#catchUp(), edit, week: this.week, others: others.map(({ draft }) => draft) });
      this.view = out.view;
      this.#shown = this.#subject(out.draft);
      this.focus = out.meeting ? { meeting: out.meeting, card: out.meeting === this.focus.meeting ? this.focus.card : undefined } : {};
      await revise(new Map([this.entry, ...others].map(({ id }, i) => [id, i === 0 ? out.draft : out.others[i - 1]])));
      this.#catchUp();
      this.draw();
      toast(out.shared > 0 ? `${done} ${t("alsoOthers", out.shared)}` : done, { action: [t("undo"), () => this.travel("undo")] });
    });
  }
}
