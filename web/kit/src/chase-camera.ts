import { type Camera, MathUtils, type Object3D, Raycaster, Vector3 } from "three";
import type { Look } from "./page/mouse";
import type { Player } from "./types";

const { clamp, damp } = MathUtils;

const EYE_M = 1.4;
const WALL_GAP_M = 0.35;
const NEAREST_M = 0.8;

/** Follows a player. Only the user turns it, so a held key keeps its direction. */
export class ChaseCamera {
  /** The way that it faces. */
  yaw = 0;
  readonly target = new Vector3();
  private pitch = 0.45;
  private wantedM = 7;
  private distanceM = this.wantedM;
  private subject: string | undefined;

  constructor(private readonly camera: Camera) {}

  /** Makes the next frame start behind the player. */
  cut(): void {
    this.subject = undefined;
  }

  /** It stays on the player's side of `walls`. */
  follow(player: Player | undefined, look: Look, walls: Object3D[], dtS: number): void {
    if (player) this.track(player, dtS);
    this.yaw -= look.right;
    this.pitch = clamp(this.pitch - look.up, -0.2, 1.4);
    this.wantedM = clamp(this.wantedM * 1.12 ** look.zoom, 2.5, 30);

    const back = new Vector3().setFromSphericalCoords(
      1,
      Math.PI / 2 - this.pitch,
      this.yaw + Math.PI,
    );
    const [hit] = new Raycaster(this.target, back, 0, this.wantedM).intersectObjects(walls, false);
    const freeM = hit ? Math.max(hit.distance - WALL_GAP_M, NEAREST_M) : this.wantedM;
    this.distanceM = Math.min(freeM, damp(this.distanceM, freeM, 4, dtS));
    this.camera.position.copy(this.target).addScaledVector(back, this.distanceM);
    this.camera.lookAt(this.target);
    this.camera.updateMatrixWorld();
  }

  private track({ id, warps, pos: [x, y, z], yaw, down }: Player, dtS: number): void {
    const eyeY = y + (down > 0 ? EYE_M / 2 : EYE_M);
    const subject = `${id} ${warps}`;
    if (this.subject === undefined) this.yaw = yaw;
    // Only the height is eased: a lag along the ground would make a moving truck shake.
    this.target.set(x, subject === this.subject ? damp(this.target.y, eyeY, 8, dtS) : eyeY, z);
    this.subject = subject;
  }
}
