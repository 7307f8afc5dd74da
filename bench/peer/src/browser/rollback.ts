// Times the rollbacks of the page's WASM module, while its player drives among the city's traffic.

import { setTimeout as sleep } from "node:timers/promises";
import { mean, median, type Spread, spread } from "../statistics.js";
import { Driver } from "./driver.js";
import { loadSdk } from "./sdk.js";

export const RTT_MS = 300;
const LINK = { rttMs: RTT_MS, jitterMs: 10, loss: 0.05 };
const FRAME_MS = 16;
/** The longest that it may spend out of a car. */
const ON_FOOT_MS = 90_000;

export interface Rollbacks {
  count: number;
  /** Of each `update` that rolled back. */
  ms: Spread;
  /** The medians of how far it went back, and of how many entities it stepped again. */
  ticks: number;
  predicted: number;
  driving_s: number;
  speed_m_s: number;
}

interface Stats {
  rollbacks: number;
  lead_ticks: number;
  predicted: number;
}

export async function measureRollbacks(
  url: string,
  folder: string,
  seconds: number,
): Promise<Rollbacks> {
  const { Client, Session } = await loadSdk(folder);
  const samples: (Stats & { ms: number })[] = [];
  class Timed extends Session {
    override update(nowMs: number): void {
      const before = JSON.parse(this.stats()) as Stats;
      const startMs = performance.now();
      super.update(nowMs);
      const ms = performance.now() - startMs;
      const after = JSON.parse(this.stats()) as Stats;
      const driving = driver.speedMS !== undefined;
      if (driving && after.rollbacks > before.rollbacks) samples.push({ ...after, ms });
    }
  }
  const client = new Client({ url: `${url.replace("http", "ws")}/ws`, Session: Timed, lane: "ws" });
  const driver = new Driver(client);
  let closed: string | undefined;
  client.on("closed", ({ reason }) => (closed = reason));
  client.setLink(LINK);

  const speeds: number[] = [];
  let [drivingMs, onFootMs] = [0, 0];
  while (drivingMs < seconds * 1000) {
    const startMs = performance.now();
    driver.frame(startMs);
    await sleep(FRAME_MS);
    if (driver.speedMS === undefined) {
      onFootMs += performance.now() - startMs;
    } else {
      drivingMs += performance.now() - startMs;
      speeds.push(driver.speedMS);
    }
    if (closed !== undefined) throw new Error(`the driver's client was closed: ${closed}`);
    if (onFootMs > ON_FOOT_MS) throw new Error("the driver found no car");
  }
  client.close();
  return {
    count: samples.length,
    ms: spread(samples.map((it) => it.ms)),
    ticks: Math.round(median(samples.map((it) => it.lead_ticks))),
    predicted: median(samples.map((it) => it.predicted)),
    driving_s: drivingMs / 1000,
    speed_m_s: mean(speeds),
  };
}
