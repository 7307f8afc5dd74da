import { expect, test } from "vitest";
import { addressOf, invitationTo } from "../src/places";

const PAGE = "http://localhost/play/?quality=low&room=old&token=mine#access_token=jwt";

test("another room keeps the options, and not the old room's token", () => {
  expect(addressOf({ room: "a&b" }, PAGE)).toBe("http://localhost/play/?quality=low&room=a%26b");
});

test("an invitation holds the room and nothing of the player's", () => {
  expect(invitationTo({ room: "a", token: "mine" }, PAGE)).toBe("http://localhost/play/?room=a");
  expect(invitationTo({}, PAGE)).toBe("http://localhost/play/");
});
