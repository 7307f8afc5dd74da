import { parseLevel } from "../../level/format";
import { Scenery } from "../../level/scenery";
import { takeAerialPhoto } from "../../render/aerial-photo";
import { ChaseCamera } from "../../render/chase-camera";
import { Daylight } from "../../render/daylight";
import { overlook } from "../../render/free-camera";
import { Minimap } from "../../ui/minimap";
import { NameTags } from "../../ui/name-tags";
import type { GameContext, GameView, ViewFrame } from "../game";
import { Cast } from "./cast";
import { timeOfDay } from "./clock";
import { heldInput, pressOf } from "./controls";
import { Hud } from "./hud";
import { Markers } from "./markers";
import { Crowd } from "./people/crowd";
import { rideOf } from "./poses";
import { PlayerSubject } from "./subject";
import type { City, Player } from "./types";

/** Puts the city's parts together, and runs them in order each frame. */
export class CityView implements GameView<City> {
  private readonly scenery: Scenery;
  private readonly daylight: Daylight;
  private readonly chase: ChaseCamera;
  private subject = new PlayerSubject();
  private readonly cast: Cast;
  private readonly crowd: Crowd;
  private readonly markers: Markers;
  private readonly hud: Hud;
  private riding = false;

  constructor(private readonly context: GameContext<City>) {
    const { source, stage, devices, overlay } = context;
    const { scene, camera } = stage;
    const level = parseLevel(source.level);
    document.title = `${level.name} · tickhost`;

    const scenery = (this.scenery = new Scenery(level));
    scene.add(scenery);
    this.daylight = new Daylight(scene, scenery.span);
    const photo = this.daylight.withClearAir(() => takeAerialPhoto(stage, scenery.bounds));
    this.chase = new ChaseCamera(camera, scenery.solids);
    // Until a player's body arrives, look at where it is likely to be.
    overlook(camera, level.spawns[0]?.pos ?? [0, 0, 0]);
    this.cast = new Cast(scene, camera, scenery.solids);
    this.crowd = new Crowd(scene, camera);
    this.markers = new Markers(
      new Minimap(overlay, photo),
      new NameTags(overlay, camera),
      source.names,
    );
    this.hud = new Hud(overlay, level);

    const { controls } = source;
    if (!controls) return;
    devices.onChange(() => controls.setInput(heldInput(devices, this.chase.yaw)));
    devices.onPress((code) => {
      const press = pressOf(code, this.riding);
      if (press) controls.press(press);
    });
  }

  frame(frame: ViewFrame<City>): void {
    const { source, stage } = this.context;
    const { entities, freeCamera, dtS, gameDtS } = frame;
    if (frame.cut) {
      this.cast.wipe();
      this.subject = new PlayerSubject();
    }
    for (const { event } of frame.events) this.cast.play(event);

    const self = entities.get(source.focus);
    if (freeCamera) {
      const { position: pivot, yaw } = freeCamera;
      this.markers.draw(entities, undefined, { pivot, yaw, distance: 0, rideSpeed: 0 }, yaw, dtS);
      this.hud.showSpeed(undefined);
    } else if (self?.kind === "player") {
      this.follow(self, frame);
    }
    this.hud.showName(freeCamera ? undefined : source.seat, source.names);
    this.hud.showPlayerCount(source.names.size);
    this.hud.showTime(timeOfDay(entities));
    this.scenery.frame(gameDtS);
    this.daylight.follow(stage.camera, gameDtS);
    this.crowd.draw(entities, gameDtS);
    this.cast.draw(entities, gameDtS);
  }

  private follow(self: Player, { entities, look, dtS }: ViewFrame<City>): void {
    const { source, devices } = this.context;
    const ride = rideOf(self, entities);
    this.subject.track(self, entities, dtS);
    this.chase.follow(this.subject, look, dtS);
    this.markers.draw(entities, self, this.subject, this.chase.yaw, dtS);
    this.hud.showSpeed(ride);
    if (!source.controls) return;
    this.riding = self.ride !== 0;
    source.controls.setInput(heldInput(devices, this.chase.yaw));
    this.hud.showPrompt(self, ride, devices.usingPad);
  }
}
