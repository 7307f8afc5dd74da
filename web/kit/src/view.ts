import { type Client, seatToFollow, startQuery, type Vector } from "@tickhost/sdk";
import type { PerspectiveCamera, Scene } from "three";
import { ChaseCamera } from "./chase-camera";
import { Daylight } from "./daylight";
import { Level } from "./level";
import { NameTags } from "./name-tags";
import { Devices } from "./page/devices";
import { Stage } from "./page/stage";
import { walkingInput } from "./page/walking";
import { Social } from "./social";
import type { Entities, KitGame, KitPress, KitScene } from "./types";

const BUTTONS: Record<string, KitPress> = {
  Space: "jump",
  PadA: "jump",
  KeyE: "grab",
  PadX: "grab",
  KeyF: "throw",
  PadRB: "throw",
  KeyQ: "flop",
  PadB: "flop",
};
const OVERLAY_BUTTONS = ["KeyO", "PadBack"];

export type FrameListener<G extends KitGame> = (
  entities: ReadonlyMap<number, G["entity"]>,
  dtS: number,
) => void;

export interface KitViewOptions {
  /** Whether it has the room's chat, roster and votes. By default it does. */
  social?: boolean;
}

/** Draws a client's room on a canvas that fills the window, and steers or follows a player. */
export class KitView<G extends KitGame> {
  /** Add your own objects to it. They stay when the level changes. */
  readonly scene: Scene;
  readonly camera: PerspectiveCamera;
  private readonly stage: Stage;
  private readonly devices: Devices;
  private readonly chase: ChaseCamera;
  private readonly daylight: Daylight;
  private readonly tags = new NameTags();
  private readonly social: Social<G> | undefined;
  private readonly closing = new AbortController();
  private readonly listeners: FrameListener<G>[] = [];
  private level: Level | undefined;
  private showsOverlay = false;
  private wantedSeat: number | undefined;
  /** The seat that the present session was last told to watch. */
  private watchedSeat: number | undefined;

  /** Make it before the client's welcome. Throws if the browser has no WebGL 2. */
  constructor(
    private readonly client: Client<G>,
    canvas: HTMLCanvasElement,
    { social = true }: KitViewOptions = {},
  ) {
    const { signal } = this.closing;
    const low = startQuery([]).get("quality") === "low";
    const stage = Stage.open(canvas, low ? "low" : "high");
    if (!stage) throw new Error("This game needs WebGL 2.");
    this.stage = stage;
    this.scene = stage.scene;
    this.camera = stage.camera;
    this.daylight = new Daylight(stage.scene);
    this.chase = new ChaseCamera(stage.camera);
    canvas.after(this.tags.layer);
    this.social = social ? new Social(client, signal) : undefined;
    if (this.social) canvas.parentElement?.append(this.social.layer);

    this.devices = new Devices(canvas, signal);
    this.devices.onChange(() => this.steer());
    this.devices.onPress((code) => this.press(code));
    client.on("welcome", ({ scene }) => this.enter(scene), signal);
    client.on("level", ({ scene }) => this.enter(scene), signal);
    client.on("resumed", () => (this.watchedSeat = undefined), signal);
    stage.animate((dtS) => this.frame(dtS), signal);
  }

  /** Calls back before each picture, once the kit has arranged it. */
  onFrame(listener: FrameListener<G>): void {
    this.listeners.push(listener);
  }

  /** Calls back for each press, with a code such as `KeyG` or `PadY`. */
  onPress(listener: (code: string) => void): void {
    this.devices.onPress(listener);
  }

  /** Says whom a spectator follows. While that seat is empty, it is the lowest that is taken. */
  follow(seat: number): void {
    this.wantedSeat = seat;
  }

  /** Stops drawing and listening. The client stays in its room. */
  close(): void {
    this.closing.abort();
    this.tags.layer.remove();
    this.social?.layer.remove();
    this.stage.close();
  }

  private enter(scene: unknown): void {
    if (!scene) throw new Error("This room's game was not made with the kit.");
    this.level?.close();
    this.scene.add((this.level = new Level(scene as KitScene)));
    this.chase.cut();
    this.watchedSeat = undefined;
  }

  private aim(): void {
    const seat = seatToFollow(this.client.names, this.wantedSeat);
    if (seat !== undefined && seat !== this.watchedSeat) this.client.watch(seat);
    this.watchedSeat = seat;
  }

  private steer(): void {
    this.client.setInput(walkingInput(this.devices, this.chase.yaw));
  }

  private press(code: string): void {
    const button = BUTTONS[code];
    if (button) this.client.press(button);
    if (OVERLAY_BUTTONS.includes(code)) this.showsOverlay = !this.showsOverlay;
  }

  private frame(dtS: number): void {
    const drawn = this.client.draw();
    // Drawing runs the client, which may change the level.
    const { client, level, chase } = this;
    if (!level) return;
    const entities = drawn as Entities;
    const focus = entities.get(client.focus);
    const self = focus?.kind === "player" ? focus : undefined;
    const ghosts = this.showsOverlay ? (client.ghosts() as Entities) : undefined;

    level.draw(entities, self?.grip === 0 ? self.reach : 0, ghosts, dtS);
    chase.follow(self, this.devices.takeLook(dtS), level.walls(entities), dtS);
    this.daylight.follow(chase.target);
    this.tags.draw(entities, client.names, client.focus, this.camera);
    this.social?.draw(this.camera, (seat) => feetOf(seat, entities));
    if (client.seat === undefined) this.aim();
    else this.steer();
    for (const listener of this.listeners) listener(drawn, dtS);
  }
}

function feetOf(seat: number, entities: Entities): Vector | undefined {
  for (const it of entities.values()) if (it.kind === "player" && it.seat === seat) return it.pos;
  return undefined;
}
