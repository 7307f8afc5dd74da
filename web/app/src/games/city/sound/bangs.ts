import type { Happening } from "../happenings";
import { DEED_SOUNDS, DOOR_SOUNDS } from "./deed-sounds";
import { type Heard, SOUND_M_S } from "./hearing";
import type { Recipe } from "./layers";
import { MISSION_SOUNDS } from "./mission-sounds";
import type { Voice } from "./voice";
import { WEAPON_SOUNDS } from "./weapon-sounds";

const IMPACTS = {
  crash: {
    range: 200,
    layers: [
      ["sine", 120, 40, 0.8, 0.3],
      ["lowpass", 3200, 400, 1, 0.55],
      ["square", 317, 260, 0.12, 0.35],
      ["square", 523, 470, 0.08, 0.3],
      ["highpass", 5000, 7000, 0.25, 0.9],
    ],
  },
  blast: {
    range: 700,
    layers: [
      ["sine", 90, 24, 1.3, 1.5],
      ["lowpass", 2600, 70, 2.2, 3],
      ["highpass", 1500, 600, 0.6, 0.25],
    ],
  },
  thud: {
    range: 90,
    layers: [
      ["sine", 150, 50, 0.9, 0.22],
      ["lowpass", 800, 200, 1.2, 0.16],
    ],
  },
  pop: {
    range: 160,
    layers: [
      ["bandpass", 1400, 500, 1.8, 0.09],
      ["sine", 260, 70, 0.5, 0.1],
      ["highpass", 4000, 2500, 0.14, 1.2],
    ],
  },
  snap: {
    range: 130,
    layers: [
      ["highpass", 2500, 1500, 0.6, 0.08],
      ["triangle", 690, 640, 0.3, 0.7],
      ["triangle", 1130, 1080, 0.18, 0.5],
      ["sine", 160, 70, 0.4, 0.15],
    ],
  },
} satisfies Record<string, Recipe>;

/** Every sound that is played once. */
export const BANGS = {
  ...IMPACTS,
  ...WEAPON_SOUNDS,
  ...DEED_SOUNDS,
  ...DOOR_SOUNDS,
  ...MISSION_SOUNDS,
};

export type Sound = keyof typeof BANGS;

const SILENT = 0.001;

/** Plays an event's sound, once it has had time to arrive. Gives the seconds until it is over. */
export function bang(voice: Voice, { name, force }: Happening, heard: Heard): number {
  const { layers }: Recipe = BANGS[name];
  const [delayS, pitch] = [heard.distance / SOUND_M_S, 0.9 + Math.random() * 0.2];
  const stretch = 0.5 + force * 0.5;
  for (const [source, fromHz, toHz, gain, seconds, afterS = 0] of layers) {
    const start = voice.now + delayS + afterS;
    const isTone = source === "sine" || source === "triangle" || source === "square";
    const node = isTone ? voice.tone(source, fromHz) : voice.filter(source, fromHz);
    if (!isTone) voice.noise().connect(node);
    const [envelope, end] = [voice.gain(0), start + seconds * stretch];
    node.frequency
      .setValueAtTime(fromHz * pitch, start)
      .exponentialRampToValueAtTime(toHz * pitch, end);
    envelope.gain.setValueAtTime(gain, start).exponentialRampToValueAtTime(SILENT, end);
    node.connect(envelope).connect(voice.level);
  }
  const lastsS = delayS + stretch * Math.max(...layers.map((layer) => layer[4] + (layer[5] ?? 0)));
  voice.put(heard.gain * (name === "blast" ? stretch : force), heard.pan);
  voice.endIn(lastsS);
  return lastsS;
}
