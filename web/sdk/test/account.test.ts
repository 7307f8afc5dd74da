import { expect, test } from "vitest";
import { Account } from "../src";

function tabAt(fragment: string, stored = new Map<string, string>()) {
  const tab = {
    stored,
    location: new URL(`http://localhost/play/?room=a${fragment}`),
    history: {
      state: null,
      replaceState: (_: unknown, __: string, url: string) =>
        void (tab.location = new URL(url, tab.location)),
    },
    sessionStorage: {
      getItem: (key: string) => stored.get(key) ?? null,
      setItem: (key: string, value: string) => void stored.set(key, value),
      removeItem: (key: string) => void stored.delete(key),
    },
  };
  return tab;
}

test("the token leaves the address, and stays for the tab until a sign-out", () => {
  const tab = tabAt("#access_token=a.b.c&refresh_token=r&token_type=bearer");
  expect(new Account(tab)).toMatchObject({ token: "a.b.c", failed: false, fragment: "" });
  expect(tab.location.href).toBe("http://localhost/play/?room=a");
  expect([...tab.stored.values()]).toEqual(["a.b.c"]);

  const later = new Account(tabAt("", tab.stored));
  expect(later.token).toBe("a.b.c");
  later.signOut();
  expect(new Account(tabAt("", tab.stored)).token).toBeUndefined();
});

test.each(["#error=access_denied", "#access_token="])("%s is a failed sign-in", (fragment) => {
  expect(new Account(tabAt(fragment))).toMatchObject({ token: undefined, failed: true });
});

test("another fragment is left alone", () => {
  const tab = tabAt("#top");
  expect([new Account(tab).failed, tab.location.hash]).toEqual([false, "#top"]);
});

test("with storage blocked, the fragment carries the account to the next page", () => {
  const tab = Object.defineProperty(tabAt("#access_token=a.b.c"), "sessionStorage", {
    get() {
      throw new Error("SecurityError");
    },
  });
  expect(new Account(tab)).toMatchObject({ token: "a.b.c", fragment: "#access_token=a.b.c" });
});
