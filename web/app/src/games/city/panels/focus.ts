export type Way = readonly [right: number, down: number];
type Box = Pick<DOMRect, "left" | "right" | "top" | "bottom">;

export const WAYS: Record<string, Way | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  PadLeft: [-1, 0],
  PadRight: [1, 0],
  PadUp: [0, -1],
  PadDown: [0, 1],
};
/** A step aside counts as this many ahead, so that the focus keeps to its row or column. */
const ASIDE_COST = 3;

/** The index of the nearest box that lies wholly that way, or -1. */
export function neighbour(from: Box, boxes: readonly Box[], [right, down]: Way): number {
  const costs = boxes.map((to) => {
    const gapX = Math.max(to.left - from.right, from.left - to.right);
    const gapY = Math.max(to.top - from.bottom, from.top - to.bottom);
    const [x, y] = [to.left - from.left, to.top - from.top];
    const [ahead, aside] = right ? [gapX, gapY] : [gapY, gapX];
    if (ahead < 0 || x * right + y * down <= 0) return Infinity;
    return ahead + Math.max(aside, 0) * ASIDE_COST + Math.abs(right ? y : x) / 100;
  });
  const least = Math.min(...costs);
  return least === Infinity ? -1 : costs.indexOf(least);
}

/** Moves the focus among the controls in `parent`. */
export function moveFocus(parent: HTMLElement, way: Way): void {
  const controls = [...parent.querySelectorAll<HTMLElement>("button, input")];
  const from = controls.find((it) => it === document.activeElement)?.getBoundingClientRect();
  const boxes = controls.map((it) => it.getBoundingClientRect());
  controls[from ? neighbour(from, boxes, way) : 0]?.focus({ focusVisible: true } as FocusOptions);
}
