import type { Point } from "../../../render/shapes";
import type { Bodywork } from "./bodywork";
import type { Finish } from "./finishes";

/** Five rows of three cells, from the top. */
const LETTERS: Record<string, string> = {
  A: "### #.# ### #.# #.#",
  C: "### #.. #.. #.. ###",
  E: "### #.. ##. #.. ###",
  F: "### #.. ##. #.. #..",
  H: "#.# #.# ### #.# #.#",
  I: "### .#. .#. .#. ###",
  L: "#.. #.. #.. #.. ###",
  O: "### #.# #.# #.# ###",
  P: "### #.# ### #.. #..",
  R: "### #.# ##. #.# #.#",
  S: "### #.. ### ..# ###",
  T: "### .#. .#. .#. .#.",
  U: "#.# #.# #.# #.# ###",
  X: "#.# #.# .#. #.# #.#",
};

/** The rectangles of a word about its middle, each anticlockwise, as `[rightwards, up]`. */
function strokes(word: string, height: number): [number, number][][] {
  const cell = height / 5;
  return [...word].flatMap((letter, place) =>
    (LETTERS[letter] ?? "").split(" ").flatMap((row, line) =>
      [...row.matchAll(/#+/g)].map(({ index, 0: run }): [number, number][] => {
        const left = (place * 4 + index - word.length * 2 + 0.5) * cell;
        const [right, top] = [left + run.length * cell, (2.5 - line) * cell];
        return [
          [left, top - cell],
          [right, top - cell],
          [right, top],
          [left, top],
        ];
      }),
    ),
  );
}

/** Writes a word on both flanks, about a point of the left one. */
export function letterFlanks(
  body: Bodywork,
  word: string,
  [x, y, z]: Point,
  height: number,
  finish: Finish,
): void {
  for (const stroke of strokes(word, height)) {
    const on = (side: number) => stroke.map(([u, v]): Point => [side * x, y + v, z - side * u]);
    body.skin("left", on(1), finish).skin("right", on(-1), finish);
  }
}

/** Writes a word on the front and on the back of a sign. */
export function letterSign(
  body: Bodywork,
  word: string,
  [y, z, depth]: Point,
  height: number,
  finish: Finish,
): void {
  for (const stroke of strokes(word, height)) {
    for (const way of [1, -1]) {
      const corners = stroke.map(([u, v]): Point => [way * u, y + v, z + (way * depth) / 2]);
      body.polygon(corners, finish);
    }
  }
}
