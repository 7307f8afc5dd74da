import { type Camera, Color, type Object3D, Vector3 } from "three";
import type { CameraSite, Level } from "../../../level/format";
import type { Solids } from "../../../level/solids";
import { Sight } from "../../../render/sight";
import { NameTags } from "../../../ui/name-tags";
import type { Eyesight } from "../town/plan";
import type { Entities } from "../types";
import { Cameras } from "./cameras";
import { type Cone, Cones, MOST_CONES } from "./cones";
import { cameraYaw, isWatching, markOf, type Sentry, worryOf } from "./sentries";

/** Sentries further from the view have no cone and no mark. */
const RANGE_M = 80;
const EYE_HEIGHT = 1.6;
const DEEPEST_FLOOR_M = 15;
const [CALM, WARY, ALERT] = [new Color("#6fe3ff"), new Color("#ffe03d"), new Color("#ff2a1c")];
const [eye, color] = [new Vector3(), new Color()];

/** Shows who keeps watch: the cameras, where they and the guards look, and how worried each is. */
export class Security {
  private readonly sight: Sight;
  private readonly sites: readonly CameraSite[];
  private readonly cameras: Cameras;
  private readonly cones: Cones;
  private readonly marks: NameTags;

  constructor(
    { scene, camera }: { scene: Object3D; camera: Camera },
    overlay: HTMLElement,
    level: Level,
    private readonly solids: Solids,
    private readonly eyesight: Eyesight,
  ) {
    this.sight = new Sight(camera);
    this.sites = level.cameras ?? [];
    this.cameras = new Cameras(scene, this.sites, solids);
    this.cones = new Cones(scene, solids);
    this.marks = new NameTags(overlay, camera, "sentry-mark");
  }

  /** `seconds` is the room's time. Call after the camera has moved. */
  draw(entities: Entities, seconds: number): void {
    const { sight } = this;
    sight.refresh();
    this.cameras.clear();
    this.cones.clear();
    const near: Sentry[] = [];
    for (const it of entities.values()) {
      if (isWatching(it) && sight.distance(it.pos) < RANGE_M) near.push(it);
      if (it.kind !== "camera" || !sight.includes(it.pos)) continue;
      this.cameras.draw(it, this.sites[it.index] ?? it, this.yawOf(it, seconds));
    }
    near.sort((a, b) => sight.distance(a.pos) - sight.distance(b.pos));
    near.forEach((sentry, rank) => {
      const worry = worryOf(sentry);
      if (worry > 0) color.lerpColors(WARY, ALERT, worry ** 2);
      else color.copy(CALM);
      if (rank < MOST_CONES) this.cones.add(this.coneOf(sentry, seconds));
      const mark = markOf(worry);
      eye.fromArray(sentry.pos).y += sentry.kind === "camera" ? 0.4 : 2.1;
      if (mark) this.marks.place(sentry.id, mark, `#${color.getHexString()}`, eye);
    });
    this.marks.sweep();
  }

  private yawOf(sentry: Sentry, seconds: number): number {
    if (sentry.kind === "pedestrian") return sentry.yaw;
    return cameraYaw(this.sites[sentry.index] ?? sentry, seconds, this.eyesight.camera_period_s);
  }

  private coneOf(sentry: Sentry, seconds: number): Cone {
    const { guard_m, guard_half_rad, camera_m, camera_half_rad } = this.eyesight;
    const look = { eye: eye.fromArray(sentry.pos), yaw: this.yawOf(sentry, seconds), color };
    if (sentry.kind === "camera") {
      const floor = this.solids.heightUnder(eye, DEEPEST_FLOOR_M) ?? eye.y - DEEPEST_FLOOR_M;
      return { ...look, floor, range: camera_m, halfAngle: camera_half_rad };
    }
    eye.y += EYE_HEIGHT;
    return { ...look, floor: sentry.pos[1], range: guard_m, halfAngle: guard_half_rad };
  }
}
