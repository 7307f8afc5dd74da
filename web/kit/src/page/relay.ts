/**
 * Shows the frames of a hidden WebGL canvas on a visible one, each only once it is finished.
 *
 * A browser with no GPU stops the page's thread until a visible WebGL canvas has been drawn, which
 * can take 100 ms, and the network's timer would stop with it. The price is one frame of delay.
 */
export class Relay {
  private readonly pen: CanvasRenderingContext2D;
  private fence: WebGLSync | null = null;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    visible: HTMLCanvasElement,
  ) {
    this.pen = visible.getContext("2d", { alpha: false })!;
  }

  /** Call after a frame's drawing commands. */
  submit(): void {
    this.fence = this.gl.fenceSync(this.gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    this.gl.flush();
  }

  /** Shows the submitted frame if it is finished, and says whether there is room for the next. */
  deliver(): boolean {
    const { gl, fence, pen } = this;
    if (!fence) return true;
    if (gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED) return false;
    gl.deleteSync(fence);
    this.fence = null;
    const { width, height } = gl.canvas;
    if (pen.canvas.width !== width || pen.canvas.height !== height) {
      Object.assign(pen.canvas, { width, height });
    }
    pen.drawImage(gl.canvas, 0, 0);
    return true;
  }
}
