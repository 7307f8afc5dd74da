import { expect, test } from "vitest";
import { addressOf, invitationTo, linkTo, placeIn, placeOfRecording, roomAt } from "../src/places";

const PAGE = "http://localhost/play/?quality=low&room=old&token=mine#access_token=jwt";

test("another room keeps the options, and not the old room's token", () => {
  expect(addressOf({ room: "a&b" }, PAGE)).toBe("http://localhost/play/?quality=low&room=a%26b");
});

test("an invitation holds the room and nothing of the player's", () => {
  expect(invitationTo({ room: "a", token: "mine" }, PAGE)).toBe("http://localhost/play/?room=a");
  expect(invitationTo({}, PAGE)).toBe("http://localhost/play/");
});

test("a debug run's invitation leaves the team open, and no other place keeps the run", () => {
  const page = "http://localhost/?run=heist&team=red&tag=b&roster=3";
  const place = placeIn(new URL(page).searchParams);
  expect(roomAt(place)).toBe("run-heist-b");
  expect(invitationTo(place, page)).toBe("http://localhost/?run=heist&tag=b&roster=3");
  expect(addressOf({ room: "a" }, page)).toBe("http://localhost/?room=a");
});

test.each([
  ["public", "?replay=r&tick=0&seat=2"],
  ["link", "?replay=r&tick=0&seat=2&room=a"],
  ["token", "?replay=r&tick=0&seat=2&room=a&token=mine"],
])("a link to a tick of a %s recording holds only what opens it", (access, query) => {
  const recording = placeOfRecording({ id: "r", access, room: "a" }, { room: "a", token: "mine" });
  const place = { ...recording, tick: 0, seat: 2 };
  expect(linkTo(place, PAGE)).toBe(`http://localhost/play/${query}`);
  expect(placeIn(new URLSearchParams(query))).toEqual(place);
});

test("a tick or a seat that is no whole number is ignored", () => {
  expect(placeIn(new URLSearchParams("?tick=-3&seat=1e9&spectate=0"))).toEqual({});
});

test("the menu has an address, which the next place does not keep", () => {
  const menu = addressOf({ menu: true }, "http://localhost/?v=1&offline=raid");
  expect(menu).toBe("http://localhost/?v=1&menu=1");
  expect(placeIn(new URL(menu).searchParams)).toEqual({ menu: true });
  expect(addressOf({ room: "a" }, menu)).toBe("http://localhost/?v=1&room=a");
});
