import { expect, test, vi } from "vitest";
import { Admin } from "../src";

function answering(status: number, body: string | null, secret?: string) {
  const request = vi.fn<typeof fetch>(async () => new Response(body, { status }));
  return { request, admin: new Admin("https://example.com/play/admin", secret, request) };
}

test("requests go beside the page, with the secret in a header", async () => {
  const { admin, request } = answering(200, '{"rooms":[],"token":"t"}', "hush");
  await admin.state();
  expect(await admin.joinToken("a/b", { account: "u", name: "U" })).toBe("t");
  await admin.removePlayer("a?b", 3);
  await admin.closeRoom("a#b");
  await admin.drain();
  expect(request.mock.calls.map(([url, init]) => [url, init?.method])).toEqual([
    ["https://example.com/play/admin/state", undefined],
    ["https://example.com/play/rooms/a%2Fb/seats", "POST"],
    ["https://example.com/play/rooms/a%3Fb/seats/3", "DELETE"],
    ["https://example.com/play/rooms/a%23b", "DELETE"],
    ["https://example.com/play/drain", "POST"],
  ]);
  for (const [, init] of request.mock.calls) {
    expect(init?.headers).toMatchObject({ authorization: "Bearer hush" });
  }
});

test("an answer with no body is a success", async () => {
  await expect(answering(204, null).admin.closeRoom("a")).resolves.toBeUndefined();
});

test("another service's JSON is no state", async () => {
  await expect(answering(200, "{}").admin.state()).rejects.toThrow("not a tickhost server");
});
