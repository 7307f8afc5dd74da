import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { PATIENCE, browse, drawn, levelFile, playing, serve } from "./stage";

const until = <T>(read: () => T) => expect.poll(read, PATIENCE);

/** Runs in the page. It sends all sound to an analyser in place of the speakers. */
function tapSound() {
  window.AudioContext = class extends AudioContext {
    tap = (window.tap = new AnalyserNode(this, { smoothingTimeConstant: 0 }));
    get destination() {
      return this.tap;
    }
  };
}

/** The loudest frequency that the page is playing, or 0 in silence. */
function pitchOf(page: Page): Promise<number> {
  return page.evaluate(() => {
    const { tap } = window;
    if (tap?.context.state !== "running") return 0;
    const levels = new Float32Array(tap.frequencyBinCount);
    tap.getFloatFrequencyData(levels);
    const peak = Math.max(...levels);
    return peak < -70 ? 0 : (levels.indexOf(peak) * tap.context.sampleRate) / tap.fftSize;
  });
}

/** How many pixels of the picture are a blazing blue. */
function blueOf(page: Page): Promise<number> {
  return page.evaluate(() => {
    const view = document.querySelector("#view");
    const pen = new OffscreenCanvas(view.width, view.height).getContext("2d");
    pen.drawImage(view, 0, 0);
    const { data } = pen.getImageData(0, view.height / 3, view.width, view.height / 3);
    return data.filter((blue, at) => at % 4 === 2 && blue > 245 && data[at - 2] < 110).length;
  });
}

test("a police car is heard, its light bar flashes with its siren, and K mutes for good", async () => {
  const cars = [{ pos: [-2, 0, 0], classes: ["police"] }];
  const server = await serve("--level", levelFile({ cars }));
  const page = await (await browse())("about:blank");
  const faults: string[] = [];
  page.on("console", (message) => /shader/i.test(message.text()) && faults.push(message.text()));
  await page.addInitScript(tapSound);
  const join = async () => {
    await page.goto(`${server.url}/?quality=low`);
    return playing(page);
  };

  const id = await join();
  await until(async () => (await drawn(page, id))?.prompt).toBe("get_in");
  expect(await pitchOf(page)).toBe(0);
  await page.keyboard.press("KeyE");
  await until(async () => (await drawn(page, id))?.stance).toBe("seated");
  await until(() => pitchOf(page)).toSatisfy((hz) => hz > 0 && hz < 200);
  expect(await blueOf(page)).toBe(0);

  await page.keyboard.press("KeyQ");
  await until(() => pitchOf(page)).toBeGreaterThan(500);
  await until(() => blueOf(page)).toBeGreaterThan(10);
  await until(() => blueOf(page)).toBe(0);

  await page.keyboard.press("KeyK");
  await until(() => pitchOf(page)).toBe(0);
  await join();
  await page.keyboard.press("KeyW");
  expect(await page.evaluate(() => window.tap === undefined)).toBe(true);
  await page.keyboard.press("KeyK");
  await until(() => page.evaluate(() => window.tap?.context.state)).toBe("running");
  expect(faults).toEqual([]);
});
