import { expect, test } from "vitest";
import { declutter } from "../src/ui/declutter";

const box = (left: number, top = 0) => ({ left, top, right: left + 10, bottom: top + 5 });

test("a label gives way to an earlier one, but not to one that has given way", () => {
  expect(declutter([box(0), box(6), box(12), box(0, 5)])).toEqual([true, false, true, true]);
});
