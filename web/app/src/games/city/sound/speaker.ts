const MUTE_KEY = "KeyK";
const STORED_AS = "tickhost.muted";
const VOLUME = 0.6;
const NOISE_S = 3;

/** What a sound is made with, and where it goes. */
export interface Output {
  context: BaseAudioContext;
  bus: AudioNode;
  /** White noise, to be looped. */
  noise: AudioBuffer;
}

/** The page's sound: off until the first gesture, while muted or hidden, and once `signal` aborts. */
export class Speaker {
  private muted = wasMuted();
  private context: AudioContext | undefined;
  private wired: Output | undefined;

  constructor(signal: AbortSignal) {
    if (signal.aborted) return;
    addEventListener("keydown", (event) => this.pressed(event), { signal });
    // A finger counts as a gesture only once it lifts, and a gamepad connects with its first press.
    for (const type of ["pointerdown", "pointerup", "gamepadconnected"]) {
      addEventListener(type, () => this.settle(), { signal, capture: true });
    }
    document.addEventListener("visibilitychange", () => this.settle(), { signal });
    signal.addEventListener("abort", () => void this.context?.close());
    this.settle();
  }

  /** There is none while nothing can be heard. */
  get output(): Output | undefined {
    return this.context?.state === "running" && !this.muted ? this.wired : undefined;
  }

  private pressed({ code, repeat, ctrlKey, metaKey, altKey, target }: KeyboardEvent): void {
    const isTyping = (target as Element).matches?.("textarea, input:not([type=range])");
    if (code === MUTE_KEY && !(repeat || ctrlKey || metaKey || altKey || isTyping)) {
      this.muted = !this.muted;
      remember(this.muted);
    }
    this.settle();
  }

  private settle(): void {
    if (this.muted || document.hidden) return void this.context?.suspend();
    if (navigator.userActivation?.hasBeenActive === false || !globalThis.AudioContext) return;
    this.context ??= new AudioContext();
    this.wired ??= wire(this.context);
    // It is refused if the view ends first.
    this.context.resume().catch(() => {});
  }
}

/** Sets up a bus whose peaks are held down, so that a pile-up does not clip. */
export function wire(context: BaseAudioContext): Output {
  const bus = new GainNode(context, { gain: VOLUME });
  const limiter = new DynamicsCompressorNode(context, { threshold: -10, knee: 6, ratio: 12 });
  bus.connect(limiter).connect(context.destination);
  const noise = context.createBuffer(1, NOISE_S * context.sampleRate, context.sampleRate);
  const samples = noise.getChannelData(0);
  for (let index = 0; index < samples.length; index++) samples[index] = Math.random() * 2 - 1;
  return { context, bus, noise };
}

function wasMuted(): boolean {
  try {
    return localStorage.getItem(STORED_AS) === "true";
  } catch {
    return false;
  }
}

function remember(muted: boolean): void {
  try {
    localStorage.setItem(STORED_AS, `${muted}`);
  } catch {
    // With no storage, the choice lasts as long as the view.
  }
}
