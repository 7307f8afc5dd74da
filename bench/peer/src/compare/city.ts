// Runs the city's whole step against the peer's physics alone.

import { measureSteps } from "../physics/steps.js";
import type { Engine } from "./engine.js";
import { type Side, summarise } from "./ground.js";

/** The least mean numbers in the streets. One who leaves is replaced a moment later. */
const [LEAST_TRAFFIC, LEAST_CROWD] = [31, 39];

export interface CityComparison {
  ours: Side["step_us"] & { traffic: number; crowd: number };
  peer: Side["step_us"];
  ratio: number;
}

/** The peer runs the scene that `engine` holds. */
export function compareCity(engine: Engine, seed: number, rounds: number): CityComparison {
  const [ourRounds, peerRounds]: [number[][], number[][]] = [[], []];
  let counts = { traffic: NaN, crowd: NaN };
  for (let round = 1; round <= rounds; round++) {
    console.error(`city: round ${round} of ${rounds}`);
    const steps = engine.city(seed);
    counts = { traffic: steps.counts.traffic, crowd: steps.counts.crowd };
    ourRounds.push(steps.step_us);
    peerRounds.push(measureSteps(engine.scene).stepUs);
  }
  const [ours, peer] = [{ ...summarise(ourRounds), ...counts }, summarise(peerRounds)];
  return { ours, peer, ratio: ours.mean / peer.mean };
}

export function cityFailures({ ours }: CityComparison): string[] {
  const full = ours.traffic >= LEAST_TRAFFIC && ours.crowd >= LEAST_CROWD;
  return full ? [] : ["the streets were not full"];
}

const times = ({ mean, p99 }: Side["step_us"]) => `${mean.toFixed(0)} µs (p99 ${p99.toFixed(0)})`;

export function cityLine({ ours, peer, ratio }: CityComparison): string {
  return (
    `The city with ${ours.traffic.toFixed(1)} cars of traffic and a crowd of ${ours.crowd.toFixed(1)}: ` +
    `${times(ours)}. The peer on boxes: ${times(peer)}. Ratio ${ratio.toFixed(3)}.`
  );
}
