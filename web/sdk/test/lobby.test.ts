import { expect, test, vi } from "vitest";
import { Lobby } from "../src";
import { serverUrl } from "../src/addresses";

const WISH = { game: "city", level: "main-town", sim_version: "1", private: true };

function answering(status: number, body: string) {
  const request = vi.fn<typeof fetch>(async () => new Response(body, { status }));
  return { request, lobby: new Lobby("https://example.com/play/?room=a#top", request) };
}

test("requests go beside the page", async () => {
  const { lobby, request } = answering(200, '{"rooms":[{"id":"a"}]}');
  expect(await lobby.rooms()).toEqual([{ id: "a" }]);
  await lobby.matchmake(WISH);
  await lobby.level("abc");
  expect(request.mock.calls.map(([url, init]) => [url, init?.method, init?.body])).toEqual([
    ["https://example.com/play/rooms", undefined, undefined],
    ["https://example.com/play/matchmake", "POST", JSON.stringify(WISH)],
    ["https://example.com/play/levels/abc.json", undefined, undefined],
  ]);
});

test.each([
  [409, '{"error":"stale","message":"Reload."}', true, "Reload."],
  [503, '{"error":"draining","message":"Going down."}', false, "Going down."],
  [502, "<html>", false, "The server answered 502."],
  [200, "<html>", false, "That is not a tickhost server."],
])("the answer %i %s is an error", async (status, body, stale, message) => {
  const { lobby } = answering(status, body);
  await expect(lobby.matchmake(WISH)).rejects.toMatchObject({ status, stale, message });
});

test("JSON that lists no games is no catalogue", async () => {
  const { lobby } = answering(200, '{"files":[]}');
  await expect(lobby.games()).rejects.toThrow("That is not a tickhost server.");
});

test("no answer has status 0", async () => {
  const lobby = new Lobby("http://localhost/", () => Promise.reject(new TypeError("failed")));
  await expect(lobby.games()).rejects.toMatchObject({ status: 0 });
});

test("a room's address escapes its parts, and leads back to its server", () => {
  const { lobby } = answering(200, "");
  const urls = [lobby.roomUrl(), lobby.roomUrl("a/b?", "x&y")];
  expect(urls).toEqual([
    "wss://example.com/play/ws",
    "wss://example.com/play/rooms/a%2Fb%3F?token=x%26y",
  ]);
  for (const url of [...urls, "wss://example.com/play/"]) {
    expect(serverUrl(url)).toBe("https://example.com/play/");
  }
});

test.each([
  [true, "wss://example.com/play/ws", undefined],
  [false, "wss://example.com/play/rooms/a", '{"game":"go","level":"one","sim_version":"2"}'],
])("with a default room %s, any room is %s", async (default_room, url, wish) => {
  const games = [{ name: "go", sim_version: "2", levels: ["one", "two"] }];
  const { lobby, request } = answering(200, JSON.stringify({ default_room, games, id: "a" }));
  expect(await lobby.anyRoomUrl()).toBe(url);
  expect(request.mock.calls[1]?.[1]?.body).toBe(wish);
});
