// A source as its tables and lines of text.

/** @import { PreviewBlock, Source } from "../lib/types.js" */

import { h, styled } from "../lib/dom.js";

/** @typedef {{ element: HTMLElement, source: Source }} Piece */

/** @param {Source} source */
const rowKey = ({ sheet, page, table, row }) => [sheet, page, table, row].join("/");

/** @param {string} [text] */
const squeezed = (text = "") => text.replace(/\s/g, "");

/** A larger table goes without the outlines of its empty cells. */
const mostGaps = 3000;

/**
 * Stands in for the empty cells, which readers leave out.
 * @param {PreviewBlock["cells"]} cells
 * @param {number} cols
 */
function gaps(cells, cols) {
  const size = cols * cells.reduce((rows, { row, rowSpan }) => Math.max(rows, row + rowSpan), 0);
  if (size > mostGaps) return [];
  const empty = new Set(Array(size).keys());
  for (const { row, col, rowSpan, colSpan } of cells) {
    for (let i = 0; i < rowSpan * colSpan; i++) empty.delete((row + Math.floor(i / colSpan)) * cols + col + (i % colSpan));
  }
  return [...empty].map((at) => styled(h("div"), { "grid-area": `${Math.floor(at / cols) + 1} / ${(at % cols) + 1}` }));
}

export class Tables {
  /** @type {Map<string, Piece[]>} */
  #rows = new Map();
  /** @type {Piece[]} */
  #lines = [];

  /** @param {PreviewBlock[]} blocks */
  constructor(blocks) {
    this.element = h(
      "div",
      "sheet",
      blocks.map((block) => (block.cols > 0 ? this.#table(block) : this.#paragraph(block))),
    );
  }

  /** @param {PreviewBlock} block */
  #table({ cells, cols }) {
    const boxes = cells.map(({ row, col, rowSpan, colSpan, source }) => {
      const element = styled(h("div", {}, source.text), { "grid-area": `${row + 1} / ${col + 1} / span ${rowSpan} / span ${colSpan}` });
      const fellows = this.#rows.get(rowKey(source)) ?? [];
      fellows.push({ element, source });
      this.#rows.set(rowKey(source), fellows);
      return element;
    });
    return h("div", "source-table", boxes, gaps(cells, cols));
  }

  /** @param {PreviewBlock} block */
  #paragraph({ cells }) {
    const lines = cells.map(({ source }) => ({ element: h("p", {}, source.text), source }));
    for (const line of lines) this.#lines.push(line);
    return lines.map(({ element }) => element);
  }

  /**
   * Finds the cell that a source names, all that it spans in a list, or its lines of text.
   * @param {Source} source
   */
  find(source) {
    const wanted = squeezed(source.text);
    const isPart = (/** @type {Piece} */ piece) => squeezed(piece.source.text) !== "" && wanted.includes(squeezed(piece.source.text));
    const row = (source.row && this.#rows.get(rowKey(source))) || [];
    const own = row.find((piece) => piece.source.col === source.col);
    if (own && squeezed(own.source.text).length >= wanted.length) return [own.element];
    if (row.length > 0) return row.filter((piece) => piece === own || isPart(piece)).map(({ element }) => element);

    const near = this.#lines.filter((line) => line.source.page === source.page && (line.source.line ?? 0) >= (source.line ?? 0));
    const first = near.findIndex((line) => isPart(line) || (wanted !== "" && squeezed(line.source.text).includes(wanted)));
    if (first < 0) return [];
    const following = near.slice(first + 1, first + (source.text ?? "").split("\n").length).filter(isPart);
    return [near[first], ...following].map(({ element }) => element);
  }
}
