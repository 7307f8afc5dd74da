import { createHmac, randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { PATIENCE, browse, playing, serve } from "./stage";

const SECRET = "a secret that only this test and its server know";

const encode = (part: object) => Buffer.from(JSON.stringify(part)).toString("base64url");

function jwt(name: string, secret: string): string {
  const exp = Math.floor(Date.now() / 1000) + 600;
  const claims = { sub: randomUUID(), aud: "authenticated", role: "authenticated", exp, name };
  const body = `${encode({ alg: "HS256", typ: "JWT" })}.${encode(claims)}`;
  return `${body}.${createHmac("sha256", secret).update(body).digest("base64url")}`;
}

test("a page plays under its account's name, and a bad token never makes a guest", async () => {
  const server = await serve("--level", "test-crates", "--jwt-secret", SECRET);
  const page = await (await browse())(`${server.url}/#access_token=${jwt("Eve", "a wrong one")}`);
  const title = () => page.textContent("#screen-title");
  await expect.poll(title, PATIENCE).toBe("Sign-in refused");
  await page.reload();
  await expect.poll(title, PATIENCE).toBe("Sign-in refused");
  await expect.poll(server.clients, PATIENCE).toEqual([]);

  await page.goto(`${page.url()}#access_token=${jwt("Ada_L", SECRET)}&token_type=bearer`);
  await playing(page);
  await expect.poll(() => page.textContent("#own-name"), PATIENCE).toBe("Ada_L");
  expect(page.url()).not.toContain("#");

  await page.keyboard.press("KeyM");
  await expect.poll(() => page.textContent("#identity"), PATIENCE).toBe("Signed in as Ada_L");
  await Promise.all([page.waitForEvent("load"), page.click("#sign-out")]);
  await playing(page);
  await expect.poll(() => page.textContent("#own-name"), PATIENCE).toMatch(/^Anon-/);
});
