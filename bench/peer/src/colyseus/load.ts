import { setTimeout as sleep } from "node:timers/promises";
import { CLIENTS, type Load } from "../contract.js";
import type { Scene } from "../scene.js";
import { mean } from "../statistics.js";
import { judge } from "./judge.js";
import { pace } from "./pace.js";
import { Player } from "./player.js";

/** Fills the rooms. To leave the CPU to the server, only the first room's clients decode. */
export async function load(scene: Scene, seconds: number, urls: string[]): Promise<Load> {
  const { tick_hz, warm_up_ticks } = scene.run;
  const players: Player[] = [];
  for (const url of urls) {
    for (let seat = 0; seat < CLIENTS; seat++) {
      players.push(await Player.join(scene, url, url === urls[0]));
    }
  }
  const framesMs: number[] = [];
  const stop = pace(tick_hz, () => {
    framesMs.push(performance.now());
    for (const player of players) player.sendInput();
  });
  await sleep((warm_up_ticks / tick_hz) * 1000);

  const judges = players.slice(0, CLIENTS);
  const count = () => ({
    ms: performance.now(),
    ticks: mean(judges.map((it) => it.log.at(-1)?.tick ?? NaN)),
    patches: mean(players.map((it) => it.totals.patches)),
    bytes: mean(players.map((it) => it.totals.bytes)),
    inputs: mean(players.map((it) => it.totals.inputs)),
  });
  console.log("measuring");
  framesMs.length = 0;
  for (const { looks } of judges) looks.clear();
  const start = count();
  await sleep(seconds * 1000);
  const end = count();
  console.log("measured");
  stop();

  if (judges.some(({ looks }) => looks.size < 2)) throw new Error("inputs had no effect");
  const rate = (key: keyof typeof end) => ((end[key] - start[key]) * 1000) / (end.ms - start.ms);
  const logs = judges.map((it) => it.log);
  return {
    snapshots_per_s: rate("patches"),
    down_bytes_per_s: rate("bytes"),
    inputs_per_s: rate("inputs"),
    ticks_per_s: rate("ticks"),
    ...judge(scene, logs, framesMs),
  };
}
