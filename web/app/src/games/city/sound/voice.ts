import type { Output } from "./speaker";

/** How quickly a value follows what it is set to. It hides the steps between frames. */
const GLIDE_S = 0.05;

/** One sound's sources and filters, with its place between the ears. It starts silent. */
export class Voice {
  readonly level: GainNode;
  private readonly panner: StereoPannerNode;
  private readonly sources: AudioScheduledSourceNode[] = [];

  constructor(private readonly output: Output) {
    this.level = this.gain(0);
    this.panner = new StereoPannerNode(output.context);
    this.level.connect(this.panner).connect(output.bus);
  }

  get now(): number {
    return this.output.context.currentTime;
  }

  tone(type: OscillatorType, frequency: number): OscillatorNode {
    const source = new OscillatorNode(this.output.context, { type, frequency });
    source.start();
    this.sources.push(source);
    return source;
  }

  /** A low `playbackRate` makes it a slow wander, for moving another sound's values. */
  noise(playbackRate = 1): AudioBufferSourceNode {
    const { context, noise: buffer } = this.output;
    const source = new AudioBufferSourceNode(context, { buffer, loop: true, playbackRate });
    source.start(0, Math.random() * buffer.duration);
    this.sources.push(source);
    return source;
  }

  filter(type: BiquadFilterType, frequency: number, Q = 1): BiquadFilterNode {
    return new BiquadFilterNode(this.output.context, { type, frequency, Q });
  }

  gain(gain: number): GainNode {
    return new GainNode(this.output.context, { gain });
  }

  /** Passes only what a signal has above a threshold, from 0 to 1. */
  peaks(threshold: number): WaveShaperNode {
    const curve = Array.from({ length: 65 }, (_, step) =>
      Math.max((step / 32 - 1 - threshold) / (1 - threshold), 0),
    );
    return new WaveShaperNode(this.output.context, { curve });
  }

  glide(param: AudioParam, to: number): void {
    param.setTargetAtTime(to, this.now, GLIDE_S);
  }

  /** Moves it smoothly. */
  place(gain: number, pan: number): void {
    this.glide(this.level.gain, gain);
    this.glide(this.panner.pan, pan);
  }

  /** Puts it in its place at once. */
  put(gain: number, pan: number): void {
    [this.level.gain.value, this.panner.pan.value] = [gain, pan];
  }

  fadeOut(): void {
    this.glide(this.level.gain, 0);
    this.endIn(GLIDE_S * 8);
  }

  endIn(seconds: number): void {
    for (const source of this.sources) source.stop(this.now + seconds);
    this.sources[0]?.addEventListener("ended", () => this.panner.disconnect());
  }
}
