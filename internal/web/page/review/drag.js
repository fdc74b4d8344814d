// Dragging by mouse, pen or finger. It knows nothing of what is dragged.

/** @typedef {{ x: number, y: number }} Point a place in the document, so that it stays true while the page scrolls */

/**
 * @typedef {object} Drag
 * @property {(at: Point) => void} move
 * @property {(dropped: boolean) => void} end
 */

/** A press that moves less than this many pixels is a click. */
const slack = 5;
/** The page scrolls while the pointer is this near to the top or the bottom. */
const edge = 48;

/**
 * Follows the pointer from a press until its release.
 * @param {PointerEvent} press
 * @param {(from: Point) => Drag} begin is called once the press turns out to be a drag
 */
export function followDrag(press, begin) {
  const from = { x: press.pageX, y: press.pageY };
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  /** @type {Drag | undefined} */
  let drag;
  let last = press;

  const update = () => drag?.move({ x: last.clientX + scrollX, y: last.clientY + scrollY });
  const scrollAtEdges = () => {
    if (listening.signal.aborted) return;
    const overshoot = Math.min(last.clientY - edge, 0) + Math.max(last.clientY - innerHeight + edge, 0);
    if (overshoot !== 0) {
      scrollBy(0, overshoot / 4);
      update();
    }
    requestAnimationFrame(scrollAtEdges);
  };
  const finish = (/** @type {boolean} */ dropped) => {
    listening.abort();
    if (drag) swallowClick();
    drag?.end(dropped);
  };
  const moved = (/** @type {PointerEvent} */ event) => {
    if (event.pointerId !== press.pointerId) return;
    last = event;
    if (!drag && Math.hypot(event.pageX - from.x, event.pageY - from.y) > slack) {
      drag = begin(from);
      scrollAtEdges();
    }
    update();
  };
  addEventListener("pointermove", moved, options);
  addEventListener("pointerup", (event) => event.pointerId === press.pointerId && finish(true), options);
  addEventListener("pointercancel", () => finish(false), options);
  addEventListener("keydown", (event) => event.key === "Escape" && finish(false), options);
}

/** The release that ends a drag is no click. */
function swallowClick() {
  const until = new AbortController();
  const options = { signal: until.signal, capture: true };
  addEventListener("click", (event) => event.stopPropagation(), options);
  for (const fresh of ["pointerdown", "keydown"]) addEventListener(fresh, () => until.abort(), options);
  setTimeout(() => until.abort(), 300);
}
