import type { Vector } from "@tickhost/sdk";
import { type Camera, Vector3 } from "three";
import { Minimap } from "../../../ui/minimap";
import { NameTags } from "../../../ui/name-tags";
import { seatColor } from "../../shared/palette";
import type { Squad } from "../census";
import type { Land } from "../land/land";
import { Chart } from "./chart";

const CAMERA_COLOR = "#141c2b";
const CAUSEWAY_COLOR = "#5b4636";
const TAG_HEIGHT = 2.1;
const point = new Vector3();

/** Where the player is, or a free camera, which has no seat. */
export interface Viewpoint {
  seat: number | undefined;
  pos: Vector;
  yaw: number;
  cameraYaw: number;
}

/** Shows where the others are: on the minimap, and by the names over their heads. */
export class Markers {
  private readonly chart: Chart;
  private readonly map: Minimap;
  private readonly tags: NameTags;

  constructor(overlay: HTMLElement, camera: Camera, land: Land) {
    this.chart = new Chart(land);
    this.map = new Minimap(overlay, this.chart);
    this.tags = new NameTags(overlay, camera);
  }

  draw(squads: readonly Squad[], causeway: Vector | undefined, from: Viewpoint): void {
    const { chart, map, tags } = this;
    const [x, , z] = from.pos;
    chart.follow(x, z);
    map.begin(x, z, from.cameraYaw, chart.range);
    if (causeway) map.markGoal(causeway[0], causeway[2], CAUSEWAY_COLOR);
    for (const { seat, pets } of squads) {
      for (const { pos } of pets) map.markSpeck(pos[0], pos[2], seatColor(seat).css);
    }
    for (const { seat, name, pos } of squads) {
      if (!pos || seat === from.seat) continue;
      const { css } = seatColor(seat);
      map.markPlayer(pos[0], pos[2], css);
      tags.place(seat, name, css, point.set(pos[0], pos[1] + TAG_HEIGHT, pos[2]));
    }
    map.markSelf(from.yaw, from.seat === undefined ? CAMERA_COLOR : seatColor(from.seat).css);
    tags.sweep();
  }
}
