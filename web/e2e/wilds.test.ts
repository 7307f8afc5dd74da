import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PATIENCE, browse, playing, scene, serve, tempFolder, walk } from "./stage";

test("a player walks, fills a squad to its cap, and recalls it", async () => {
  const rules = join(tempFolder(), "small.game.json");
  writeFileSync(
    rules,
    JSON.stringify({ version: 1, game: "wilds", rules: { pets_per_player: 3 } }),
  );
  const server = await serve("--game", "wilds", "--game-file", rules);
  const page = await (await browse())(server.url);
  await walk(page, await playing(page), "KeyW");

  const pets = async () =>
    (await scene(page)).flatMap((it) => (it.kind === "pet" ? [it.chassis] : []));
  const hasSquad = async (...chassis: string[]) => {
    await expect.poll(async () => (await pets()).toSorted(), PATIENCE).toEqual(chassis.toSorted());
    await expect
      .poll(() => page.textContent("#squad-count"), PATIENCE)
      .toBe(`${chassis.length} / 3`);
  };
  await page.keyboard.press("Digit1");
  await page.keyboard.press("Digit2");
  await hasSquad("walker", "rover");
  await page.keyboard.press("Digit3");
  await hasSquad("walker", "rover", "crawler");

  // A refusal soon hides, but keeps its cause and its text, so a slow poll cannot miss it.
  await page.keyboard.press("Digit1");
  await expect
    .poll(() => page.getAttribute("#squad-refusal", "data-cause"), PATIENCE)
    .toBe("player_cap");
  await expect.poll(() => page.textContent("#squad-refusal"), PATIENCE).toMatch(/\w/);

  await page.keyboard.press("KeyR");
  await hasSquad("walker", "rover");
  await page.getByLabel("Recall this walker").click();
  await hasSquad("rover");
  await page.click("#deploys [name=crawler]");
  await hasSquad("rover", "crawler");
  await page.keyboard.press("KeyX");
  await hasSquad();
});
