type Box = Pick<DOMRect, "left" | "top" | "right" | "bottom">;

/** Which boxes can be shown with none over another. The earlier ones have the right of way. */
export function declutter(boxes: readonly Box[]): boolean[] {
  const shown: Box[] = [];
  return boxes.map((box) => {
    const isClear = !shown.some((other) => overlaps(box, other));
    if (isClear) shown.push(box);
    return isClear;
  });
}

function overlaps(a: Box, b: Box): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
