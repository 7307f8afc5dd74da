import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { PATIENCE } from "../e2e/stage";

/** A place on the ground. */
export type Spot = [x: number, z: number];

const NEAR_M = 0.3;

function isSeated(): boolean {
  const client = window.game?.client;
  return client?.draw().get(client.focus)?.kind === "player";
}

/** Plugs in a gamepad whose stick leans towards `window.goal`. It runs in the page. */
function plugInPad(): void {
  const { client } = window.game;
  const self = () => client.draw().get(client.focus);
  // The camera starts behind the player, and nothing here turns it.
  const [sin, cos] = [Math.sin(self().yaw), Math.cos(self().yaw)];
  navigator.getGamepads = () => {
    const pos = window.goal && self()?.pos;
    if (!pos) return [];
    const [x, z] = [window.goal[0] - pos[0], window.goal[1] - pos[2]];
    const axes = [z * sin - x * cos, -(x * sin + z * cos)].map((metres) => 2 * metres);
    return [{ mapping: "standard", axes, buttons: [] }];
  };
}

/** A page of the template, worked through its devices and read through `window.game`. */
export class Mover {
  constructor(readonly page: Page) {}

  async seated(timeout = PATIENCE.timeout): Promise<void> {
    await this.page.waitForFunction(isSeated, null, { timeout, polling: 20 });
    await this.page.waitForSelector("#job");
  }

  async takePad(): Promise<void> {
    await this.page.evaluate(plugInPad);
  }

  self() {
    return this.page.evaluate(() => window.game.client.draw().get(window.game.client.focus));
  }

  /** The entities of a kind, as the host last sent them. */
  async hosted(kind: string) {
    const ghosts = await this.page.evaluate(() => [...window.game.client.ghosts().values()]);
    return ghosts.filter((entity) => entity.kind === kind);
  }

  async walkTo(goal: Spot, nearM = NEAR_M): Promise<void> {
    const distance = async (): Promise<number> => {
      const { pos } = await this.self();
      return Math.hypot(goal[0] - pos[0], goal[1] - pos[2]);
    };
    await this.page.evaluate((spot) => void (window.goal = spot), goal);
    await expect.poll(distance, { ...PATIENCE, message: `walk to ${goal}` }).toBeLessThan(nearM);
    await this.page.evaluate(() => void (window.goal = undefined));
  }

  /** Saves a picture, if `TICKHOST_SHOTS` names a folder for it. */
  async shoot(name: string): Promise<void> {
    const folder = process.env.TICKHOST_SHOTS;
    if (folder) await this.page.screenshot({ path: join(folder, `${name}.png`) });
  }
}
