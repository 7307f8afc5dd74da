import { type Camera, Vector3 } from "three";
import { NameTags } from "../../../ui/name-tags";
import type { Names } from "../items/names";
import { shapeOf } from "../shapes";
import type { Entities, Pedestrian, Player } from "../types";
import { vehicleMark } from "./standing";

const CONTACT_RANGE_M = 50;
const VEHICLE_RANGE_M = 12;
const COLORS = { locked: "#ff5a48", own: "#7ce8a0" };
const ROLE_COLORS: Partial<Record<Pedestrian["role"], string>> = {
  contact: "#ffc53d",
  target: "#ff8d7a",
  vip: "#8fc2ff",
};
const [point, feet] = [new Vector3(), new Vector3()];

/** Labels over contacts, targets and VIPs, and over nearby vehicles that are locked or the player's own. */
export class WorldMarks {
  private readonly tags: NameTags;

  constructor(
    overlay: HTMLElement,
    private readonly camera: Camera,
    private readonly names: Names,
  ) {
    this.tags = new NameTags(overlay, camera, "world-mark");
  }

  draw(entities: Entities, self: Player | undefined): void {
    const walker = self?.ride ? undefined : self;
    if (walker) feet.fromArray(walker.pos);
    for (const it of entities.values()) {
      if (it.kind === "pedestrian" && it.status === "awake" && !it.ride) {
        const color = ROLE_COLORS[it.role];
        point.fromArray(it.pos).y += 2.05;
        if (!color || point.distanceTo(this.camera.position) > CONTACT_RANGE_M) continue;
        this.tags.place(it.id, `◆ ${this.names.of(it)}`, color, point);
      } else if (it.kind === "vehicle" && walker && !it.towed_by && it.condition === "sound") {
        const mark = vehicleMark(it, walker);
        if (!mark || point.fromArray(it.pos).distanceTo(feet) > VEHICLE_RANGE_M) continue;
        const { heights_m, ride_height_m } = shapeOf(it);
        point.y += heights_m[2] - ride_height_m + 0.3;
        this.tags.place(it.id, mark, it.locked ? COLORS.locked : COLORS.own, point);
      }
    }
    this.tags.sweep();
  }
}
