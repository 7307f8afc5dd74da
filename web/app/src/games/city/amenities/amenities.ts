import type { Camera, Object3D } from "three";
import type { Level } from "../../../level/format";
import { Sight } from "../../../render/sight";
import type { Catalogue } from "../items/catalogue";
import type { Door, Entities, Station } from "../types";
import { Doors } from "./doors";
import { LockLights } from "./lock-lights";
import { MissionStations } from "./mission-stations";
import { Pickups } from "./pickups";
import { signsOf } from "./signs";
import { Stations } from "./stations";
import { edgesOf } from "./zones";

/** What people open, use and pick up, and the edges of zones. */
export class Amenities {
  private readonly sight: Sight;
  private readonly lights: LockLights;
  private readonly stations: Stations;
  private readonly missionStations: MissionStations;
  private readonly doors: Doors;
  private readonly pickups: Pickups;
  private readonly present = {
    stations: new Map<number, Station>(),
    doors: new Map<number, Door>(),
  };

  constructor(scene: Object3D, camera: Camera, level: Level, catalogue: Catalogue) {
    const { stations = [], doors = [] } = level;
    const zones = [...(level.zones ?? []), ...catalogue.zones];
    this.sight = new Sight(camera);
    this.lights = new LockLights(scene);
    this.stations = new Stations(scene, stations, this.lights);
    this.missionStations = new MissionStations(scene, stations.length, catalogue, this.lights);
    this.doors = new Doors(scene, doors, this.lights);
    this.pickups = new Pickups(scene, catalogue);
    for (const mesh of [signsOf(stations), edgesOf(zones)]) if (mesh) scene.add(mesh);
  }

  /** Call after the camera has moved. */
  draw(entities: Entities, dtS: number): void {
    const { sight } = this;
    const { stations, doors } = this.present;
    sight.refresh();
    for (const group of [stations, doors, this.lights]) group.clear();
    this.pickups.begin(dtS);
    for (const entity of entities.values()) {
      if (entity.kind === "station") stations.set(entity.index - 1, entity);
      else if (entity.kind === "door") doors.set(entity.index, entity);
      else if (entity.kind === "pickup" && sight.includes(entity.pos)) this.pickups.draw(entity);
    }
    this.stations.draw(stations, sight, dtS);
    this.missionStations.draw(stations.values(), sight, dtS);
    this.doors.draw(doors, sight);
  }
}
