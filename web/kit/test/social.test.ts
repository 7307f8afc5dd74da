import { expect, test } from "vitest";
import { emoteLabel, partiesOf, verdict } from "../src/social/wording";

function grouped(parties: (string | null)[], self?: number) {
  const members = new Map(parties.map((party, seat) => [seat, { name: "", account: null, party }]));
  return partiesOf(members, self).map((it) => [it.title, ...it.members.map(([seat]) => seat)]);
}

test("the roster has one's own party first, and those with none last", () => {
  expect(grouped([null, "x", "y", "x", "y"], 2)).toEqual([
    ["Your party", 2, 4],
    ["Party 1", 1, 3],
    ["In no party", 0],
  ]);
  expect(grouped([null, null], 0)).toEqual([["", 0, 1]]);
  expect(grouped(["x"])).toEqual([["Party 1", 0]]);
});

test("the end of a vote says who voted", () => {
  const vote = { name: "Cy", yes: ["Ada", "Bo"], no: [], passed: true };
  expect(verdict(vote)).toBe("Cy is voted out. Yes: Ada, Bo.");
  expect(verdict({ ...vote, no: ["Di"], passed: false })).toBe("Cy stays. Yes: Ada, Bo. No: Di.");
});

test("an emote that the page does not know is its word", () => {
  expect(emoteLabel("bow")).toBe("bow");
});
