import { expect, test } from "vitest";
import { type HomePage, homeServer, Lobby, startQuery } from "../src/index.js";

const ADDRESS = "https://files.example.org/html/7/index.html";

function pageWith(name: string, content: string, query = ""): HomePage {
  const querySelector = (selector: string) =>
    selector === `meta[name="${name}"]` ? { getAttribute: () => content } : null;
  return { location: { href: ADDRESS + query }, document: { querySelector } };
}

test("a page that names no server is its server's own", () => {
  expect(homeServer(pageWith("viewport", "x", "?v=1"))).toBe(`${ADDRESS}?v=1`);
  expect(homeServer(pageWith("tickhost-server", " "))).toBe(ADDRESS);
});

test.each([
  ["https://play.example.com/", "wss://play.example.com/ws"],
  ["http://localhost:7777", "ws://localhost:7777/ws"],
  ["https://example.com/arena", "wss://example.com/arena/ws"],
])("the server %s has its default room at %s", (root, room) => {
  expect(new Lobby(homeServer(pageWith("tickhost-server", root))).roomUrl()).toBe(room);
});

test.each([
  ["", "offline=raid&quality=low"],
  ["?v=123", "v=123&offline=raid&quality=low"],
  ["?quality=high", "quality=high&offline=raid"],
  ["?v=123&room=a", "v=123&room=a"],
  ["?offline=", "offline="],
])("with a start, the query of %j is %s", (own, query) => {
  const page = pageWith("tickhost-start", "?offline=raid&quality=low", own);
  expect(`${startQuery(["room", "offline"], page)}`).toBe(query);
});

test("with no start, the query is the address's", () => {
  expect(`${startQuery(["room"], pageWith("viewport", "a=b", "?v=1"))}`).toBe("v=1");
});
