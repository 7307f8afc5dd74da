import { expect, test, vi } from "vitest";
import { Archive, LocalRecording } from "../src";

test("every request carries the pass, with the secret in a header only", async () => {
  const request = vi.fn<typeof fetch>(async () => new Response("{}"));
  const pass = { room: "a&b", secret: "hush" };
  const archive = new Archive("https://example.com/play/?replay=x", pass, request);
  await archive.list("z");
  await archive.open("a/b").timeline();
  expect(await archive.open("c").segment(7)).toEqual(new TextEncoder().encode("{}"));
  await archive.file("c");
  expect(request.mock.calls.map(([url]) => url)).toEqual([
    "https://example.com/play/replays?before=z&room=a%26b",
    "https://example.com/play/replays/a%2Fb/timeline?room=a%26b",
    "https://example.com/play/replays/c/view?tick=7&room=a%26b",
    "https://example.com/play/replays/c/file?room=a%26b",
  ]);
  for (const [, init] of request.mock.calls) {
    expect(init?.headers).toEqual({ authorization: "Bearer hush" });
  }
});

/** Its segment at a tick is the two bytes at that offset. */
class FakeReader {
  private wanted = 0;
  private held: [offset: number, bytes: Uint8Array] | undefined;
  manifest = (): string => {
    throw new Error("It is damaged.");
  };
  timeline = () => "{}";
  need = () => Float64Array.of(this.wanted, 2);
  free = () => {};

  provide(offset: number, bytes: Uint8Array) {
    if (offset !== this.wanted) throw new Error("Two operations ran at once.");
    this.held = [offset, bytes];
  }

  segment(tick: number) {
    this.wanted = tick;
    return this.held?.[0] === tick ? this.held[1] : undefined;
  }
}

test("a file is read in slices, one operation at a time, and outlives a failed one", async () => {
  const recording = new LocalRecording(new File(["abcdef"], "a.tkr"), FakeReader);
  const results = await Promise.allSettled([
    recording.segment(0),
    recording.manifest(),
    recording.segment(3),
    recording.segment(5),
  ]);
  const texts = results.map((it) =>
    it.status === "rejected" ? it.reason.message : new TextDecoder().decode(it.value as Uint8Array),
  );
  expect(texts).toEqual(["ab", "It is damaged.", "de", expect.stringContaining("has changed")]);
});
