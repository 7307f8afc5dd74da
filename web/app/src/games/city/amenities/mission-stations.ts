import { Group, MathUtils, type Object3D } from "three";
import type { Sight } from "../../../render/sight";
import type { Catalogue } from "../items/catalogue";
import type { Station } from "../types";
import type { LockLights } from "./lock-lights";
import { signsOf } from "./signs";
import { Stations } from "./stations";

/** Draws the stations that missions put up, each for as long as it has an entity. */
export class MissionStations {
  private readonly built = new Map<number, { group: Group; model: Stations }>();

  /** They are numbered on from the level's `own`. */
  constructor(
    private readonly parent: Object3D,
    private readonly own: number,
    private readonly catalogue: Catalogue,
    private readonly lights: LockLights,
  ) {}

  draw(stations: Iterable<Station>, sight: Sight, dtS: number): void {
    for (const { group } of this.built.values()) group.visible = false;
    for (const station of stations) {
      if (station.index <= this.own) continue;
      const { group, model } = this.built.get(station.index) ?? this.build(station);
      group.visible = true;
      model.draw(new Map([[0, station]]), sight, dtS);
    }
  }

  private build({ index, sort, pos, yaw }: Station) {
    const name = this.catalogue.missionStationName(index - this.own);
    const yaw_deg = MathUtils.radToDeg(yaw);
    const sites = [{ sort, pos: structuredClone(pos), yaw_deg, ...(name && { name }) }];
    const group = new Group();
    const built = { group, model: new Stations(group, sites, this.lights) };
    const sign = signsOf(sites);
    if (sign) group.add(sign);
    this.parent.add(group);
    this.built.set(index, built);
    return built;
  }
}
