// Runs both sides on one ground.

import type { Layouts } from "../patches/channel.js";
import { measurePatches, type Traffic } from "../patches/measure.js";
import { measureSteps } from "../physics/steps.js";
import type { Precision } from "../scene.js";
import { mean, quantile } from "../statistics.js";
import type { Engine } from "./engine.js";
import { judgeWork, type Work } from "./work.js";

export interface Side {
  step_us: { mean: number; p99: number };
  work: Work;
  snapshot: Traffic;
}

export interface Comparison {
  ground: string;
  precision: Precision;
  ours: Side;
  peer: Side & { snapshot_without_velocity: Traffic & { layouts: Layouts } };
  /** Ours over the peer's. */
  ratios: { step_mean: number; step_p99: number; bytes: number };
}

export function compare(ground: string, engine: Engine, rounds: number): Comparison {
  const { scene } = engine;
  // These are judged and not timed, so that the peer's code is compiled before any run that is.
  const ourWork = judgeWork(scene, engine.steps().places);
  const peerWork = judgeWork(scene, measureSteps(scene).places);
  const [ourRounds, peerRounds]: [number[][], number[][]] = [[], []];
  for (let round = 1; round <= rounds; round++) {
    console.error(`${ground}: round ${round} of ${rounds}`);
    ourRounds.push(engine.steps().stepUs);
    peerRounds.push(measureSteps(scene).stepUs);
  }

  const [snapshot, motion] = engine.snapshots();
  const ours = { step_us: summarise(ourRounds), work: ourWork, snapshot };
  const peer = {
    step_us: summarise(peerRounds),
    work: peerWork,
    snapshot: measurePatches(scene, motion, true),
    snapshot_without_velocity: measurePatches(scene, motion, false),
  };
  const ratios = {
    step_mean: ours.step_us.mean / peer.step_us.mean,
    step_p99: ours.step_us.p99 / peer.step_us.p99,
    bytes: ours.snapshot.bytes_mean / peer.snapshot.bytes_mean,
  };
  return { ground, precision: scene.precision, ours, peer, ratios };
}

/**
 * A side does the same work on a tick in every round. So a tick's median over the rounds keeps the
 * ticks that are slow in themselves, and drops the moments when another process had the core.
 */
export function summarise(rounds: number[][]): Side["step_us"] {
  const medians = rounds[0]!.map((_, tick) => {
    const times = rounds.map((round) => round[tick]!);
    return quantile(times, 0.5);
  });
  return { mean: mean(medians), p99: quantile(medians, 0.99) };
}
