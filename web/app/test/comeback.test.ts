import { CloseCode } from "@tickhost/sdk";
import { expect, test } from "vitest";
import { comebackAfter } from "../src/comeback";

const view = { keepsake: () => "tank1" };

test("only a restart starts a comeback", () => {
  expect(comebackAfter(CloseCode.restarting, view, undefined, 0)?.keepsake).toBe("tank1");
  expect(comebackAfter(CloseCode.quit, view, undefined, 0)).toBeUndefined();
  expect(comebackAfter(CloseCode.lost, undefined, undefined, 0)).toBeUndefined();
});

test("it outlasts a room that is not open yet, but not a refusal or a server that stays down", () => {
  const first = comebackAfter(CloseCode.restarting, view, undefined, 0);
  expect(comebackAfter(CloseCode.lost, undefined, first, 1000)?.keepsake).toBe("tank1");
  expect(comebackAfter(CloseCode.otherVersion, undefined, first, 1000)).toBeUndefined();
  expect(comebackAfter(CloseCode.lost, undefined, first, 60_000)).toBeUndefined();
  expect(comebackAfter(CloseCode.restarting, view, first, 60_000)?.untilMs).toBeGreaterThan(60_000);
});
