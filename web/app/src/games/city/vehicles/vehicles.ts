import { Color, Matrix4, type Object3D } from "three";
import type { Solids } from "../../../level/solids";
import type { TyreTracks } from "../effects/tyre-tracks";
import { doorPose } from "../models/doorways";
import type { Entities } from "../types";
import { Doors } from "./doors";
import { lookOf } from "./materials";
import { Panels } from "./panels";
import type { Placed } from "./placed";
import { conditionOf } from "./state";
import { Wheels } from "./wheels";

const look = new Color();
const swung = new Matrix4();

/** Draws the vehicles. A class takes two draw calls however many there are, and more for open doors. */
export class Vehicles {
  private readonly panels: Panels;
  private readonly wheels: Wheels;
  private readonly doors = new Doors();

  constructor(parent: Object3D, ground: Solids, tracks: TyreTracks) {
    this.panels = new Panels(parent);
    this.wheels = new Wheels(this.panels, ground, tracks);
  }

  wipe(): void {
    this.doors.wipe();
  }

  /** Starts a frame. */
  begin(entities: Entities): void {
    this.panels.clear();
    this.doors.watch(entities);
  }

  draw(placed: Placed, dtS: number): void {
    const { vehicle, model, pose, lamps } = placed;
    const glazed = conditionOf(vehicle) !== "burnt";
    const shares = this.doors.swing(vehicle, model.doors, dtS);
    lookOf(vehicle, lamps, look);
    this.panels.add(shares ? model.shell : model.whole, pose, look, glazed);
    shares?.forEach((share, index) => {
      const { way, panel } = model.doors[index]!;
      this.panels.add(panel, doorPose(way, share, swung).premultiply(pose), look, glazed);
    });
    if (vehicle.pursuit) this.panels.add(model.tune, pose, look);
    this.wheels.draw(placed, look, dtS);
  }
}
