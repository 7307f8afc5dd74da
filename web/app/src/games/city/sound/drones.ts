import { MathUtils } from "three";
import { scatter } from "../../../math";
import { groundSpeed } from "../poses";
import { shapeOf } from "../shapes";
import type { Vehicle } from "../types";
import { isRunning } from "../vehicles/state";
import { engineOf, revsOf } from "./engine-notes";
import type { Voice } from "./voice";

/** Keeps a voice in step with its vehicle, and gives its loudness. `pitch` multiplies its notes. */
export type Tuner = (vehicle: Vehicle, pitch: number) => number;

/** A sound that a vehicle goes on making. */
export interface Drone {
  /** The distance at which it has faded to nothing. */
  range: number;
  /** How many are heard at once. */
  most: number;
  sounds(vehicle: Vehicle): boolean;
  build(voice: Voice, vehicle: Vehicle): Tuner;
}

/** The middle of a siren's sweep and how far that goes, in hertz, and its sweeps a second. */
const SIRENS: Record<string, [middle: number, swing: number, perS: number, OscillatorType]> = {
  police: [1000, 380, 0.42, "triangle"],
  ambulance: [800, 130, 0.9, "square"],
  fire: [620, 260, 0.2, "sine"],
};

const engine: Drone = {
  range: 130,
  most: 4,
  sounds: (vehicle) => isRunning(vehicle) && engineOf(vehicle) !== undefined,
  build(voice, first) {
    const spec = engineOf(first)!;
    const [firing, lope] = [
      voice.tone("sawtooth", spec.hz[0]),
      voice.tone("square", spec.hz[0] / 2),
    ];
    const [muffler, rush] = [voice.filter("lowpass", 300, 3), voice.gain(0)];
    firing.connect(muffler).connect(voice.level);
    lope.connect(voice.gain(spec.rough * 0.6)).connect(muffler);
    // No two strokes are quite alike.
    const unsteady = voice.noise(0.002).connect(voice.gain(20 + spec.rough * 50));
    for (const { detune } of [firing, lope]) unsteady.connect(detune);
    voice
      .noise()
      .connect(voice.filter("bandpass", 700, 0.6))
      .connect(rush)
      .connect(voice.level);
    return (vehicle, pitch) => {
      const [revs, pedal] = [revsOf(vehicle, spec), Math.abs(vehicle.throttle)];
      const hz = MathUtils.lerp(...spec.hz, revs) * pitch * (0.97 + 0.06 * scatter(vehicle.id));
      voice.glide(firing.frequency, hz);
      voice.glide(lope.frequency, hz / 2);
      voice.glide(muffler.frequency, 260 + hz * (2.5 + pedal * 5));
      voice.glide(rush.gain, Math.min(groundSpeed(vehicle) / 50, 1) + (vehicle.boosting ? 2.5 : 0));
      return spec.loudness * (0.1 + 0.07 * revs + 0.07 * pedal);
    };
  },
};

const siren: Drone = {
  range: 380,
  most: 2,
  sounds: (vehicle) => vehicle.siren,
  build(voice, vehicle) {
    const [middle, swing, perS, sweep] = SIRENS[shapeOf(vehicle).livery ?? ""] ?? SIRENS.police!;
    const horn = voice.tone("square", middle);
    voice.tone(sweep, perS).connect(voice.gain(swing)).connect(horn.frequency);
    horn.connect(voice.filter("lowpass", 2000)).connect(voice.level);
    return (_, pitch) => {
      voice.glide(horn.detune, 1200 * Math.log2(pitch));
      return 0.15;
    };
  },
};

const skid: Drone = {
  range: 110,
  most: 2,
  sounds: (vehicle) => (vehicle.skid || vehicle.wheelspin) && !vehicle.airborne,
  build(voice, first) {
    // Big tyres squeal lower.
    const hz = 560 + 130 / shapeOf(first).wheels_m[1];
    const squeal = voice.tone("triangle", hz);
    voice.noise(0.003).connect(voice.gain(110)).connect(squeal.detune);
    squeal.connect(voice.gain(0.4)).connect(voice.level);
    voice
      .noise()
      .connect(voice.filter("bandpass", hz * 1.5, 2.5))
      .connect(voice.gain(2))
      .connect(voice.level);
    return (vehicle, pitch) => {
      const pace = Math.min(groundSpeed(vehicle) / 20, 1);
      voice.glide(squeal.frequency, hz * pitch * (0.85 + 0.2 * pace));
      return 0.1 + 0.12 * pace;
    };
  },
};

/** Noise in short, uneven ticks. */
function crackle(voice: Voice, rate: number, hz: number): void {
  const gate = voice.gain(0);
  voice.noise(rate).connect(voice.peaks(0.8)).connect(gate.gain);
  voice.noise().connect(voice.filter("highpass", hz)).connect(gate).connect(voice.level);
}

const fire: Drone = {
  range: 90,
  most: 2,
  sounds: (vehicle) => vehicle.burning,
  build(voice) {
    voice.noise().connect(voice.filter("lowpass", 320)).connect(voice.gain(3)).connect(voice.level);
    crackle(voice, 0.004, 1500);
    return (vehicle) => (vehicle.condition === "burnt" ? 0.4 : 0.25);
  },
};

export const DRONES: readonly Drone[] = [engine, siren, skid, fire];

/** A hiss, with drops in it. */
export function buildRain(voice: Voice): void {
  voice
    .noise()
    .connect(voice.filter("bandpass", 2600, 0.4))
    .connect(voice.level);
  crackle(voice, 0.02, 3000);
}

/** A klaxon, whose note climbs and drops back. */
export function buildAlarm(voice: Voice): void {
  const horn = voice.tone("sawtooth", 620);
  voice.tone("sawtooth", 1.25).connect(voice.gain(210)).connect(horn.frequency);
  horn.connect(voice.filter("lowpass", 1800)).connect(voice.level);
}
