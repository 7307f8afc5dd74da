import { expect, test } from "vitest";
import { watchKeys } from "../src/page/keyboard";

function watching() {
  const target = new EventTarget();
  const presses: string[] = [];
  const keys = watchKeys(
    target,
    new AbortController().signal,
    (code) => code && presses.push(code),
  );
  const send = (type: string, fields: Partial<KeyboardEvent> = {}) =>
    target.dispatchEvent(Object.assign(new Event(type), fields));
  return { keys, presses, send };
}

test("each tap is one press, however short", () => {
  const { keys, presses, send } = watching();
  for (let tap = 0; tap < 200; tap++) {
    send("keydown", { code: "Space" });
    send("keyup", { code: "Space" });
  }
  expect(presses).toHaveLength(200);
  expect(keys.size).toBe(0);
});

test("a held key is pressed once", () => {
  const { keys, presses, send } = watching();
  send("keydown", { code: "KeyE" });
  send("keydown", { code: "KeyE", repeat: true });
  expect(presses).toEqual(["KeyE"]);
  expect([...keys]).toEqual(["KeyE"]);
});

test("losing the focus releases every key", () => {
  const { keys, send } = watching();
  send("keydown", { code: "KeyW" });
  send("keydown", { code: "ShiftLeft" });
  send("blur");
  expect(keys.size).toBe(0);
});

test("the browser's shortcuts are left alone", () => {
  const { presses, send } = watching();
  send("keydown", { code: "KeyR", ctrlKey: true });
  expect(presses).toEqual([]);
});
