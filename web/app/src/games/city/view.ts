import type { Level } from "../../level/format";
import { Scenery } from "../../level/scenery";
import { takeAerialPhoto } from "../../render/aerial-photo";
import { ChaseCamera } from "../../render/chase-camera";
import { Daylight } from "../../render/daylight";
import { Minimap } from "../../ui/minimap";
import { NameTags } from "../../ui/name-tags";
import type { GameContext, GameView } from "../game";
import { Cast } from "./cast";
import { timeOfDay } from "./clock";
import { heldInput, pressOf } from "./controls";
import { Hud } from "./hud";
import { Markers } from "./markers";
import { rideOf } from "./poses";
import { PlayerSubject } from "./subject";
import type { City, Entities } from "./types";

/** Puts the city's parts together, and runs them in order each frame. */
export class CityView implements GameView<City> {
  private readonly scenery: Scenery;
  private readonly daylight: Daylight;
  private readonly chase: ChaseCamera;
  private readonly subject = new PlayerSubject();
  private readonly cast: Cast;
  private readonly markers: Markers;
  private readonly hud: Hud;
  private riding = false;

  constructor(private readonly context: GameContext<City>) {
    const { client, welcome, stage, devices, overlay } = context;
    const { scene, camera } = stage;
    const level: Level = JSON.parse(welcome.level);
    document.title = `${level.name} · tickhost`;

    const scenery = (this.scenery = new Scenery(level));
    scene.add(scenery);
    this.daylight = new Daylight(scene, scenery.span);
    const photo = this.daylight.withClearAir(() => takeAerialPhoto(stage, scenery.bounds));
    this.chase = new ChaseCamera(camera, scenery.solids);
    // Until the player's body arrives, look at where it is likely to be.
    camera.position.fromArray(level.spawns[0]?.pos ?? [0, 0, 0]).y += 2;
    this.cast = new Cast(scene, camera, scenery.solids);
    this.markers = new Markers(
      new Minimap(overlay, photo),
      new NameTags(overlay, camera),
      client.names,
    );
    this.hud = new Hud(overlay, level, welcome);

    client.on("event", ({ event }) => this.cast.play(event));
    devices.onChange(() => client.setInput(heldInput(devices, this.chase.yaw)));
    devices.onPress((code) => {
      const press = pressOf(code, this.riding);
      if (press) client.press(press);
    });
  }

  frame(entities: Entities, dtS: number): void {
    const { client, stage, devices } = this.context;
    const look = devices.takeLook(dtS);
    const self = entities.get(client.focus);
    if (self?.kind === "player") {
      this.riding = self.ride !== 0;
      this.subject.track(self, entities, dtS);
      this.chase.follow(this.subject, look, dtS);
      client.setInput(heldInput(devices, this.chase.yaw));
      this.markers.draw(entities, self, this.subject, this.chase.yaw, dtS);
      this.hud.show(self, rideOf(self, entities), devices.usingPad);
    }
    this.hud.showPlayerCount(client.names.size);
    this.hud.showTime(timeOfDay(entities));
    this.scenery.frame(dtS);
    this.daylight.follow(stage.camera, dtS);
    this.cast.draw(entities, dtS);
  }
}
