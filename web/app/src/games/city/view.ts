import { parseLevel } from "../../level/format";
import { Scenery } from "../../level/scenery";
import { titleOf } from "../../level/title";
import { takeAerialPhoto } from "../../render/aerial-photo";
import { Atmosphere } from "../../render/atmosphere";
import { ChaseCamera, type Shoulder } from "../../render/chase-camera";
import { overlook } from "../../render/free-camera";
import { Minimap } from "../../ui/minimap";
import { NameTags } from "../../ui/name-tags";
import type { GameContext, GameView, ViewFrame } from "../game";
import { Amenities } from "./amenities/amenities";
import { Cast } from "./cast";
import { conditionsOf } from "./clock";
import { Combat } from "./combat/combat";
import { CityControls } from "./controls";
import { Minds } from "./debug/minds";
import { Fixtures } from "./fixtures/fixtures";
import { Hud } from "./hud/hud";
import { Toasts } from "./hud/toasts";
import { Wanted } from "./hud/wanted";
import { WorldMarks } from "./hud/world-marks";
import { Catalogue } from "./items/catalogue";
import { Names } from "./items/names";
import { Outfit } from "./items/outfit";
import { Markers } from "./markers";
import { Missions } from "./missions/missions";
import { Crowd } from "./people/crowd";
import { rideOf } from "./poses";
import { Security } from "./security/security";
import { PlayerSubject } from "./subject";
import { landmarksOf } from "./town/landmarks";
import { markingsOf, planOf } from "./town/plan";
import { raceGatesOf } from "./town/race-gates";
import { TrafficLights } from "./town/traffic-lights";
import type { City, Player } from "./types";

/** Puts the city's parts together, and runs them in order each frame. */
export class CityView implements GameView<City> {
  private readonly scenery: Scenery;
  private readonly atmosphere: Atmosphere;
  private readonly fixtures: Fixtures;
  private readonly chase: ChaseCamera;
  private subject: PlayerSubject;
  private readonly cast: Cast;
  private readonly crowd: Crowd;
  private readonly combat: Combat;
  private readonly markers: Markers;
  private readonly hud: Hud;
  private readonly amenities: Amenities;
  private readonly marks: WorldMarks;
  private readonly outfit: Outfit;
  private readonly lights: TrafficLights;
  private readonly security: Security;
  private readonly minds: Minds;
  private readonly wanted: Wanted;
  private readonly missions: Missions;
  private readonly controls = new CityControls();

  constructor(private readonly context: GameContext<City>) {
    const { source, stage, devices, overlay, signal } = context;
    const { scene, camera } = stage;
    const level = parseLevel(source.level);
    document.title = `${titleOf(level)} · tickhost`;

    const plan = planOf(source.scene);
    const scenery = (this.scenery = new Scenery(level, markingsOf(plan)));
    scene.add(scenery);
    this.atmosphere = new Atmosphere(scene, scenery.span);
    const photo = this.atmosphere.daylight.withClearAir(() =>
      takeAerialPhoto(stage, scenery.bounds),
    );
    this.chase = new ChaseCamera(camera, scenery.obstacles);
    this.subject = new PlayerSubject(scenery.solids);
    // Until a player's body arrives, look at where it is likely to be.
    overlook(camera, level.spawns[0]?.pos ?? [0, 0, 0]);
    this.fixtures = new Fixtures(scene, camera, level);
    this.cast = new Cast(scene, camera, scenery.solids, signal);
    const catalogue = new Catalogue(source.scene);
    this.crowd = new Crowd(scene, camera, this.fixtures.escalators, catalogue);
    const backdrop = { solids: scenery.solids, doors: level.doors };
    this.combat = new Combat(context, backdrop, catalogue, {
      sendInput: () => this.sendInput(),
      cue: (sound) => this.cast.cue(sound),
    });
    this.markers = new Markers(
      new Minimap(overlay, photo),
      new NameTags(overlay, camera),
      source.names,
      landmarksOf(level),
    );
    const names = new Names(catalogue, level, source.names);
    this.amenities = new Amenities(scene, camera, level, catalogue);
    this.marks = new WorldMarks(overlay, camera, names);
    const toasts = new Toasts();
    this.missions = new Missions(context, toasts, (sound) => this.cast.cue(sound));
    this.hud = new Hud(overlay, level, source.tickHz, names, this.missions.tracker.node);
    this.wanted = new Wanted(overlay);
    this.outfit = new Outfit(context, names, this.wanted.node, [
      this.missions.phoneButton,
      toasts.node,
    ]);
    this.lights = new TrafficLights(scene, camera, plan, level.drives_on_left);
    this.security = new Security(stage, overlay, level, scenery.solids, plan.sight);
    this.minds = new Minds(stage, overlay, names);
    for (const mesh of raceGatesOf(level.race_gates ?? [])) scene.add(mesh);
    devices.onPress((code) => code === "KeyO" && this.minds.toggle());

    if (!source.controls) return;
    devices.onChange(() => this.sendInput());
    devices.onPress((code) => {
      if (this.missions.press(code)) return;
      const press = this.panelOpen ? undefined : this.controls.press(code);
      this.sendInput();
      if (press) source.controls?.press(press);
      else this.outfit.press(code, this.controls.slot);
    });
  }

  /** While a panel is open, the pointer and most keys are its own. */
  private get panelOpen(): boolean {
    return this.outfit.panelOpen;
  }

  frame(frame: ViewFrame<City>): void {
    const { source, stage, devices } = this.context;
    const { entities, freeCamera, dtS, gameDtS } = frame;
    if (frame.cut) {
      this.cast.wipe();
      this.crowd.wipe();
      this.subject = new PlayerSubject(this.scenery.solids);
    }
    for (const { event, entity: on } of frame.events) {
      this.cast.play(event, { on, entities, muzzle: this.crowd.play(event, entities.get(on)) });
    }

    const focus = entities.get(source.focus);
    const followed = !freeCamera && focus?.kind === "player" ? focus : undefined;
    // A player who is out of a run follows another, whose HUD is not theirs.
    const self = source.controls && followed?.seat !== source.seat ? undefined : followed;
    const shoulder = this.combat.prepare(self, this.panelOpen || this.missions.phoneOpen, dtS);
    if (followed) this.follow(followed, frame, shoulder);
    this.combat.frame(self, frame, this.subject.pivot, this.chase.yaw);
    if (self) this.sendInput();
    const pivot = freeCamera?.position ?? this.subject.pivot;
    const guidance = this.missions.frame(entities, followed, pivot, this.panelOpen);
    if (followed)
      this.markers.draw(entities, followed, this.subject, this.chase.yaw, dtS, guidance);
    else if (freeCamera) {
      const { yaw } = freeCamera;
      const subject = { pivot, yaw, distance: 0, rideSpeed: 0 };
      this.markers.draw(entities, undefined, subject, yaw, dtS, guidance);
    }
    const conditions = conditionsOf(entities);
    this.hud.showName(freeCamera ? undefined : source.seat, source.names);
    this.hud.showRoom(source.names.size, conditions);
    this.hud.showPlayer(self, entities, source.controls && devices);
    this.outfit.show(self, entities, this.controls.slot);
    this.wanted.show(self, entities);
    this.marks.draw(entities, self);
    this.minds.draw(entities);

    this.scenery.frame(gameDtS);
    this.atmosphere.frame(conditions, stage.camera, gameDtS);
    const { dark } = this.atmosphere;
    this.fixtures.draw(entities, gameDtS, dark);
    this.amenities.draw(entities, gameDtS);
    const seconds = frame.tick / source.tickHz;
    this.lights.draw(entities, seconds, dark);
    this.security.draw(entities, seconds);
    this.crowd.draw(entities, gameDtS);
    this.cast.draw(entities, gameDtS, { dark, rain: conditions?.rain ?? 0 });
  }

  private follow(
    self: Player,
    { entities, look, dtS }: ViewFrame<City>,
    shoulder?: Shoulder,
  ): void {
    this.subject.track(self, entities, dtS);
    this.chase.follow(this.subject, look, dtS, shoulder);
    this.controls.follow(self, rideOf(self, entities));
  }

  private sendInput(): void {
    const { source, devices } = this.context;
    source.controls?.setInput(this.combat.arm(this.controls.input(devices, this.chase.yaw)));
  }
}
