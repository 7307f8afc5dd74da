import { Plane, Raycaster, Vector2, Vector3 } from "three";
import type { GameContext, GameView, ViewFrame } from "../game";
import { type Action, ACTIONS, Steering } from "./controls";
import { type Encounter, parseEncounters } from "./encounter";
import { Hud } from "./hud/hud";
import { LobbyPanel } from "./hud/lobby-panel";
import { ReviewPanel } from "./hud/review-panel";
import { type Moment, momentOf } from "./moment";
import { type Choices, choicesIn, Reclaim } from "./reclaim";
import { ArenaCamera, type Pose } from "./scene/camera";
import { World } from "./scene/world";
import type { Raid } from "./types";

const FLOOR = new Plane(new Vector3(0, 1, 0));

interface Keepsake {
  choices: Choices | undefined;
  autopilot: boolean;
  pose: Pose;
}

/** Puts the raid's parts together, and runs them in order each frame. */
export class RaidView implements GameView<Raid> {
  readonly tab: GameView["tab"];
  private readonly encounters: Encounter[];
  private readonly camera: ArenaCamera;
  private readonly world: World;
  private readonly hud: Hud;
  private readonly lobby: LobbyPanel | undefined;
  private readonly review: ReviewPanel | undefined;
  private readonly steering = new Steering();
  private readonly reclaim: Reclaim | undefined;
  private built: Encounter | undefined;
  private moment: Moment | undefined;
  private warps: number | undefined;

  constructor(private readonly context: GameContext<Raid>) {
    const { source, stage, devices, overlay, room } = context;
    const { controls, review } = source;
    const kept = room?.keepsake as Keepsake | undefined;
    this.encounters = parseEncounters(source.level);
    this.camera = new ArenaCamera(stage.camera, kept?.pose);
    this.world = new World(stage, overlay);
    this.hud = new Hud(overlay, context, (action) => this.act(action));
    this.steering.autopilot = kept?.autopilot ?? false;
    this.reclaim = kept?.choices && new Reclaim(kept.choices);

    if (review) {
      this.review = new ReviewPanel(review);
      this.tab = { label: "Review", panel: this.review.panel, open: true };
      return;
    }
    this.lobby = new LobbyPanel(this.encounters, room, controls);
    if (!controls) {
      this.tab = { label: "Lobby", panel: this.lobby.panel, open: false };
      return;
    }
    this.lobby.dock(this.hud.root);
    controls.on("message", ({ message }) => this.hud.refuse(message), context.signal);
    devices.onChange(() => this.steer());
    devices.onPress((code) => {
      // Enter belongs to whatever button has the focus.
      if (code.endsWith("Enter") && document.activeElement !== document.body) return;
      this.act(ACTIONS[code]);
    });
  }

  frame(frame: ViewFrame<Raid>): void {
    const { source } = this.context;
    const moment = momentOf(frame.entities, this.encounters, source);
    // A room that nobody has joined has no entities yet, and will start on its first encounter.
    const encounter = moment?.encounter ?? this.built ?? this.encounters[0]!;
    const isNew = encounter !== this.built;
    if (isNew) {
      this.built = encounter;
      document.title = `${encounter.name} · tickhost`;
      this.camera.frameArena(this.world.build(encounter));
    }
    // A free camera starts from wherever this one was left.
    if (isNew || !frame.freeCamera) this.camera.follow(moment?.self?.pos, frame.look, frame.dtS);
    if (!moment) return;
    this.moment = moment;

    const { self } = moment;
    if (self?.warps !== this.warps || self?.control === "compelled") this.steering.face = null;
    this.warps = self?.warps;
    this.steer();
    for (const command of this.reclaim?.frame(moment, frame.dtS) ?? []) {
      source.controls?.command(command);
    }

    this.review?.frame(moment, frame);
    this.world.draw(moment, frame, this.review?.culprit);
    this.hud.frame(moment, frame, this.steering.autopilot);
    this.lobby?.frame(moment);
  }

  /** Faces the point of the floor under the pointer. */
  click(x: number, y: number): void {
    const ray = new Raycaster();
    const at = new Vector2((2 * x) / innerWidth - 1, 1 - (2 * y) / innerHeight);
    ray.setFromCamera(at, this.context.stage.camera);
    const [point, from] = [ray.ray.intersectPlane(FLOOR, new Vector3()), this.moment?.self?.pos];
    if (point && from) this.steering.face = Math.atan2(point.x - from[0], point.z - from[2]);
  }

  keepsake(): Keepsake {
    const { reclaim, moment, steering, camera } = this;
    const choices = reclaim?.done === false ? reclaim.wanted : moment && choicesIn(moment);
    const seated = this.context.source.controls !== undefined;
    return {
      choices: seated ? choices : undefined,
      autopilot: steering.autopilot,
      pose: camera.pose,
    };
  }

  private steer(): void {
    const { source, devices } = this.context;
    source.controls?.setInput(this.steering.input(devices, this.camera.pose.yaw));
  }

  private act(action: Action | undefined): void {
    const { controls } = this.context.source;
    if (action === "autopilot") this.steering.autopilot = !this.steering.autopilot;
    else if (action === "pause") controls?.command({ pause: !this.moment?.room.paused });
    else if (action === "lobby") this.lobby?.toggle();
    else if (action === "view") this.camera.toggle();
    else if (action) controls?.press(action);
  }
}
