import { PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { Relay } from "./relay";

export type Quality = "low" | "high";

/** The longest side of the picture at low quality, where the cost is per pixel. */
const LOW_QUALITY_PX = 800;
/** After a longer gap, such as a hidden tab, animations carry on rather than jump. */
const LONGEST_FRAME_S = 0.25;

/** The canvas, with the scene and the camera that a game fills and aims. */
export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(58, 1, 0.25, 6000);
  readonly renderer: WebGLRenderer;
  private readonly closing = new AbortController();
  private readonly relay: Relay | undefined;

  private constructor(
    readonly canvas: HTMLCanvasElement,
    context: WebGL2RenderingContext,
    readonly quality: Quality,
  ) {
    this.renderer = new WebGLRenderer({ canvas: context.canvas, context });
    this.renderer.shadowMap.enabled = quality === "high";
    this.relay = context.canvas === canvas ? undefined : new Relay(context, canvas);
    this.fitWindow();
    addEventListener("resize", () => this.fitWindow(), { signal: this.closing.signal });
  }

  /** Gives nothing if the browser has no WebGL 2. */
  static open(canvas: HTMLCanvasElement, quality: Quality): Stage | undefined {
    const low = quality === "low";
    const context = (low ? document.createElement("canvas") : canvas).getContext("webgl2", {
      alpha: false,
      antialias: !low,
      preserveDrawingBuffer: low,
      powerPreference: "high-performance",
    });
    return context ? new Stage(canvas, context, quality) : undefined;
  }

  /** Frees the graphics memory, and leaves a fresh canvas in the page for the next stage. */
  close(): void {
    this.closing.abort();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
    this.canvas.replaceWith(this.canvas.cloneNode());
  }

  fitWindow(): void {
    const [width, height] = [Math.max(innerWidth, 1), Math.max(innerHeight, 1)];
    const low = Math.min(0.75, LOW_QUALITY_PX / Math.max(width, height));
    const ratio = this.quality === "low" ? low : Math.min(devicePixelRatio, 2);
    this.renderer.setDrawingBufferSize(width, height, ratio);
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
  }

  /** Draws frames until `signal` aborts, calling `arrange` before each. */
  animate(arrange: (dtS: number) => void, signal: AbortSignal): void {
    let lastMs = performance.now();
    const frame = () => {
      if (signal.aborted) return;
      requestAnimationFrame(frame);
      if (this.relay?.deliver() === false) return;
      const nowMs = performance.now();
      arrange(Math.min((nowMs - lastMs) / 1000, LONGEST_FRAME_S));
      lastMs = nowMs;
      this.renderer.render(this.scene, this.camera);
      this.relay?.submit();
    };
    requestAnimationFrame(frame);
  }
}
