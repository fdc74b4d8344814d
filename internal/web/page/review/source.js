// The source beside the week: its page or picture, or else its tables, with the place of the selected lesson marked.

/** @import { Preview, Source } from "../lib/types.js" */
/** @import { Desk } from "./desk.js" */

import { call } from "../lib/api.js";
import { classes, fill, h, segments, styled } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { problemOf } from "../lib/toast.js";
import { t } from "../lib/words.js";
import { Tables } from "./tables.js";

const mostZoom = 5;
const zoomStep = 1.5;
/** A selected cell is enlarged until it takes this part of the pane's width. */
const legibleShare = 0.28;

export class SourcePane {
  #head = h("header", "toolbar");
  #scroller = h("div", { class: "scroller", tabindex: 0, role: "group" });
  #note = h("p", "footnote");
  element = h("section", "panel source", this.#head, this.#scroller, this.#note);

  /** @type {Map<number, HTMLImageElement | "drawing" | { failure: string }>} */
  #pictures = new Map();
  /** @type {Tables | undefined} */
  #tables;
  #wantsPicture = true;
  #zoom = 1;
  /** The source that was last brought into view. */
  #followed = "";

  /**
   * @param {Preview} preview
   * @param {Desk} desk
   */
  constructor(preview, desk) {
    this.preview = preview;
    this.desk = desk;
    const sources = [...desk.cards, ...desk.view.events].map(({ source }) => source);
    const sheets = new Set(sources.map(({ sheet }) => sheet ?? ""));
    const own = preview.blocks.filter(({ sheet }) => sheets.has(sheet));
    this.blocks = own.length > 0 ? own : preview.blocks;
    const printed = preview.pdf ? preview.blocks.flatMap(({ cells }) => cells.map(({ source }) => source.page ?? 1)) : [];
    this.pages = [...new Set([...preview.pictures.map(({ page }) => page), ...printed])].sort((a, b) => a - b);
    this.page = this.pages.find((page) => sources.some((source) => source.page === page)) ?? this.pages[0];
  }

  /** @returns {HTMLImageElement | undefined} nothing while the page is being drawn, or if it cannot be */
  #picture() {
    const { page } = this;
    if (!this.#pictures.has(page)) {
      this.#pictures.set(page, "drawing");
      this.#load(page).then((picture) => {
        this.#pictures.set(page, picture);
        this.#followed = "";
        this.draw();
      });
    }
    const picture = this.#pictures.get(page);
    return picture instanceof HTMLImageElement ? picture : undefined;
  }

  /** @param {number} number */
  async #load(number) {
    try {
      const { jpeg } = this.preview.pictures.find(({ page }) => page === number) ?? (await call("page", { pdf: this.preview.pdf ?? "", number }));
      const picture = h("img", { src: `data:image/jpeg;base64,${jpeg}`, alt: t("sourcePage", number) });
      await new Promise((resolve) => picture.addEventListener("load", resolve));
      return picture;
    } catch (error) {
      return { failure: problemOf(error).text };
    }
  }

  /** @returns {{ source: Source, doubtful: boolean, pick: () => unknown }[]} every place that something was read from */
  #places() {
    const { desk } = this;
    return [
      ...desk.view.doubts.map((doubt) => ({ source: doubt.source, doubtful: true, pick: () => desk.visit(doubt) })),
      ...desk.cards.map((card) => ({ source: card.source, doubtful: card.doubtful, pick: () => desk.select(card) })),
      ...desk.view.events.map(({ source }, index) => ({ source, doubtful: false, pick: () => desk.selectEvent(index) })),
    ];
  }

  /** @param {HTMLImageElement} picture */
  #drawPicture(picture) {
    /** @type {(source: Source, className: string) => HTMLElement | undefined} */
    const frame = ({ page, box }, className) => {
      if (page !== this.page || !box) return undefined;
      const [left, top, right, bottom] = box.map((edge) => 100 * edge);
      return styled(h("div", className), { left: `${left}%`, top: `${top}%`, width: `${right - left}%`, height: `${bottom - top}%` });
    };
    const frames = this.#places().map(({ source, doubtful, pick }) => {
      const element = frame(source, classes("frame", { doubtful }));
      element?.addEventListener("click", pick);
      return element;
    });
    const marked = this.desk.source && frame(this.desk.source, "frame marked");
    this.#scroller.replaceChildren(styled(h("div", "page", picture, frames, marked), { width: `${100 * this.#zoom}%` }));
    return marked;
  }

  #drawTables() {
    this.#tables ??= new Tables(this.blocks);
    const tables = this.#tables;
    for (const old of tables.element.querySelectorAll(".read")) {
      old.className = "";
      /** @type {HTMLElement} */ (old).onclick = null;
    }
    for (const { source, doubtful, pick } of this.#places()) {
      for (const element of tables.find(source)) {
        element.className = classes("read", { doubtful: doubtful || element.matches(".doubtful") });
        element.onclick = pick;
      }
    }
    const marked = this.desk.source ? tables.find(this.desk.source) : [];
    for (const element of marked) element.classList.add("read", "marked");
    const isNew = !tables.element.isConnected;
    if (isNew) this.#scroller.replaceChildren(tables.element);
    // One class of a master sheet may lie far down.
    return marked[0] ?? (isNew && tables.element.querySelector(".read"));
  }

  /** @param {Element} element */
  #reveal(element) {
    const [inner, outer] = [element, this.#scroller].map((one) => one.getBoundingClientRect());
    const offset = (/** @type {"left" | "top"} */ start, /** @type {"width" | "height"} */ size) => {
      const gap = inner[start] - outer[start];
      return gap >= 0 && gap + inner[size] <= outer[size] && this.#zoom === 1 ? 0 : gap - Math.max((outer[size] - inner[size]) / 2, 0);
    };
    this.#scroller.scrollBy(offset("left", "width"), offset("top", "height"));
  }

  /** @param {boolean} pictured */
  #drawHead(pictured) {
    const act = (/** @type {() => unknown} */ change) => () => {
      change();
      this.draw();
    };
    const at = this.pages.indexOf(this.page);
    const turn = (/** @type {number} */ step) => act(() => (this.page = this.pages[at + step]));
    const zoom = (/** @type {number} */ factor) => act(() => (this.#zoom = Math.min(Math.max(this.#zoom * factor, 1), mostZoom)));
    const choose = (/** @type {boolean} */ picture) => {
      this.#wantsPicture = picture;
      this.#followed = "";
      this.draw();
    };
    /** @type {[boolean, string][]} */
    const ways = [
      [true, t("asPicture")],
      [false, t("asText")],
    ];
    fill(
      this.#head,
      h("h2", {}, t("source")),
      h("span", "muted file", this.desk.entry.draft.file),
      pictured &&
        this.pages.length > 1 &&
        h(
          "div",
          "stepper",
          iconButton("back", t("previousPage"), turn(-1), { id: "previous-page", disabled: at === 0 }),
          String(this.page),
          iconButton("next", t("nextPage"), turn(1), { id: "next-page", disabled: at === this.pages.length - 1 }),
        ),
      pictured && [
        iconButton("less", t("zoomOut"), zoom(1 / zoomStep), { id: "zoom-out", disabled: this.#zoom === 1 }),
        iconButton("add", t("zoomIn"), zoom(zoomStep), { id: "zoom-in", disabled: this.#zoom === mostZoom }),
      ],
      this.pages.length > 0 && segments("picture", t("source"), ways, this.#wantsPicture, choose),
    );
  }

  draw() {
    const { source } = this.desk;
    const following = JSON.stringify(source ?? {});
    const moved = following !== this.#followed;
    this.#followed = following;
    if (moved) {
      if (source?.page && this.pages.includes(source.page)) this.page = source.page;
      // A slight zoom would gain little, and cut off the heads of the rows.
      const wanted = source?.box ? legibleShare / (source.box[2] - source.box[0]) : 1;
      this.#zoom = wanted < zoomStep ? 1 : Math.min(wanted, mostZoom);
    }
    const canPicture = this.#wantsPicture && this.pages.includes(source?.page ?? this.page);
    const picture = canPicture ? this.#picture() : undefined;
    if (!picture) this.#zoom = 1;
    const scroller = this.#scroller;
    const middle = [
      (scroller.scrollLeft + scroller.clientWidth / 2) / scroller.scrollWidth,
      (scroller.scrollTop + scroller.clientHeight / 2) / scroller.scrollHeight,
    ];
    const marked = picture ? this.#drawPicture(picture) : this.#drawTables();
    // A picture that is laid out anew, perhaps at another size, keeps its middle.
    if (picture && !moved)
      scroller.scrollTo(middle[0] * scroller.scrollWidth - scroller.clientWidth / 2, middle[1] * scroller.scrollHeight - scroller.clientHeight / 2);
    if (marked && moved) this.#reveal(marked);
    else if (picture && moved) scroller.scrollTo(0, 0);
    this.#drawHead(picture !== undefined);
    this.#scroller.setAttribute("aria-label", t("source"));
    const state = canPicture ? this.#pictures.get(this.page) : undefined;
    const failure = typeof state === "object" && "failure" in state && t("notDrawn", state.failure);
    fill(this.#note, state === "drawing" ? t("drawingPage") : failure || (!picture && this.preview.cut && t("sourceCut")));
  }
}
