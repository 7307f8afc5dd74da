import { expect, test } from "vitest";
import { formatRoomCode, parseRoomCode } from "../src";

test("only a private room's id is shown as a code", () => {
  const codes = ["K7QM2XD94R", "default", "k7qm2xd94r", undefined].map(formatRoomCode);
  expect(codes).toEqual(["K7QM2-XD94R", undefined, undefined, undefined]);
});

test.each([
  ["K7QM2-XD94R", "K7QM2XD94R"],
  [" k7qm2 – xd 94r\n", "K7QM2XD94R"],
  ["oOiIl-L2345", "0011112345"],
  ["K7QM2-XD94", undefined],
  ["K7QM2-XD94RR", undefined],
  ["K7QM2-XD94U", undefined],
  ["../replays", undefined],
])("the typed code %j is the room %s", (typed, id) => {
  expect(parseRoomCode(typed)).toBe(id);
});
