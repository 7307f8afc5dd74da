import { PerspectiveCamera, Scene, WebGLRenderer } from "three";
import type { Quality } from "../options";

/** The longest side of the picture at low quality, where the cost is per pixel. */
const LOW_QUALITY_PX = 800;

/** The canvas, with the scene and the camera that a game fills and aims. */
export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(58, 1, 0.25, 6000);

  private constructor(
    readonly renderer: WebGLRenderer,
    readonly quality: Quality,
  ) {
    renderer.shadowMap.enabled = quality === "high";
    this.fitWindow();
    addEventListener("resize", () => this.fitWindow());
  }

  /** Gives nothing if the browser has no WebGL 2. */
  static open(canvas: HTMLCanvasElement, quality: Quality): Stage | undefined {
    const context = canvas.getContext("webgl2", {
      alpha: false,
      antialias: quality === "high",
      powerPreference: "high-performance",
    });
    return context ? new Stage(new WebGLRenderer({ canvas, context }), quality) : undefined;
  }

  fitWindow(): void {
    const [width, height] = [Math.max(innerWidth, 1), Math.max(innerHeight, 1)];
    const low = Math.min(0.75, LOW_QUALITY_PX / Math.max(width, height));
    const ratio = this.quality === "low" ? low : Math.min(devicePixelRatio, 2);
    this.renderer.setDrawingBufferSize(width, height, ratio);
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
  }

  render(): void {
    this.renderer.render(this.scene, this.camera);
  }
}
