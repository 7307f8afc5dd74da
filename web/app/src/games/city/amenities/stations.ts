import { Matrix4, Mesh, type Object3D, Vector3 } from "three";
import type { StationSite, StationSort } from "../../../level/format";
import { easing } from "../../../math";
import { lamplit } from "../../../render/exposed";
import { Instances } from "../../../render/instances";
import { type Point, Shapes } from "../../../render/shapes";
import type { Sight } from "../../../render/sight";
import type { Station } from "../types";
import type { LockLights } from "./lock-lights";
import { frameOf } from "./placing";
import { LIDS, STATION_MODELS } from "./station-models";

const LID_RATE = 9;
const LIGHTS: Partial<Record<StationSort, Point>> = {
  crate: [0, 0.42, 0.28],
  locker: [0.23, 1.25, 0.22],
};
const [pose, axis] = [new Matrix4(), new Vector3()];

/** Draws a level's stations: all their bodies as one mesh, and their lids. */
export class Stations {
  private readonly lids = new Map<StationSort, Instances>();
  private readonly placed: { site: StationSite; frame: Matrix4; openness: number }[];

  constructor(
    parent: Object3D,
    sites: readonly StationSite[],
    private readonly lights: LockLights,
  ) {
    this.placed = sites.map((site) => ({ site, frame: frameOf(site), openness: 0 }));
    const [bodies, material] = [new Shapes(), lamplit()];
    for (const { site, frame } of this.placed) {
      STATION_MODELS[site.sort]?.(bodies.within(frame));
      const lid = LIDS[site.sort];
      if (lid && !this.lids.has(site.sort)) {
        this.lids.set(site.sort, new Instances(parent, lid.model().geometry(), lamplit()));
      }
    }
    if (!bodies.triangles) return;
    parent.add(
      Object.assign(new Mesh(bodies.geometry(), material), {
        castShadow: true,
        receiveShadow: true,
      }),
    );
  }

  /** `stations` are by their place in the level's list, from zero. One that is not there is shut. */
  draw(stations: ReadonlyMap<number, Station>, sight: Sight, dtS: number): void {
    for (const lids of this.lids.values()) lids.clear();
    this.placed.forEach((placed, index) => {
      const { site, frame } = placed;
      if (!sight.includes(site.pos)) return;
      const [station, lid] = [stations.get(index), LIDS[site.sort]];
      if (station?.lock) this.lights.draw(frame, LIGHTS[site.sort] ?? [0, 1, 0.36], true);
      if (!lid) return;
      placed.openness += ((station?.open ? 1 : 0) - placed.openness) * easing(LID_RATE, dtS);
      pose.makeRotationAxis(axis.fromArray(lid.axis), lid.swing * placed.openness);
      this.lids.get(site.sort)?.add(pose.setPosition(...lid.hinge).premultiply(frame));
    });
  }
}
