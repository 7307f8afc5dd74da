/** A tone, or noise through a filter, whose frequency slides as it dies away. */
export type Layer = [
  source: "sine" | "triangle" | "square" | "lowpass" | "bandpass" | "highpass",
  fromHz: number,
  toHz: number,
  gain: number,
  seconds: number,
  afterS?: number,
];

/** A sound's layers, and the distance at which it has faded to nothing. */
export interface Recipe {
  range: number;
  layers: Layer[];
}

export function recipe(range: number, ...layers: Layer[]): Recipe {
  return { range, layers };
}

/** Metal on metal. */
export function click(hz: number, afterS = 0): Layer {
  return ["bandpass", hz, hz * 0.7, 1.4, 0.04, afterS];
}

/** Notes one after another. */
export function notes(source: "sine" | "triangle" | "square", gapS: number, ...hz: number[]) {
  const gain = source === "square" ? 0.1 : 0.3;
  return hz.map((it, index): Layer => [source, it, it, gain, gapS * 3, index * gapS]);
}
