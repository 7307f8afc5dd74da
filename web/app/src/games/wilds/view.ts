import { walkingInput } from "@tickhost/kit/page";
import { Landscape } from "tickhost-wasm";
import { overlook } from "../../render/free-camera";
import type { GameContext, GameView, ViewFrame } from "../game";
import { WildsCamera } from "./camera";
import { Cast } from "./cast/cast";
import { Census } from "./census";
import { ACTIONS } from "./controls";
import { Hud } from "./hud/hud";
import type { Viewpoint } from "./hud/markers";
import { Country } from "./land/country";
import { Land } from "./land/land";
import { Orders } from "./orders";
import type { Wilds } from "./types";

/** Puts the parts of the wilds together, and runs them in order each frame. */
export class WildsView implements GameView<Wilds> {
  private readonly country: Country;
  private readonly camera: WildsCamera;
  private readonly cast: Cast;
  private readonly census = new Census();
  private readonly orders: Orders | undefined;
  private readonly hud: Hud;

  constructor(private readonly context: GameContext<Wilds>) {
    const { source, stage, devices, overlay } = context;
    const { controls } = source;
    const land = new Land(new Landscape(source.level));
    document.title = "Wilds · tickhost";

    this.country = new Country(stage, land);
    this.camera = new WildsCamera(stage.camera, land);
    // Until a player's body arrives, look at where it is likely to be.
    overlook(stage.camera, land.nearestCauseway(0, 0)?.pos ?? [0, land.waterY, 0]);
    this.cast = new Cast(stage.scene, stage.camera, land);
    const orders = (this.orders = controls && new Orders(controls));
    this.hud = new Hud(overlay, stage.camera, land, orders);

    if (!controls || !orders) return;
    controls.on("message", ({ message }) => this.hud.showRefusal(message), context.signal);
    devices.onChange(() => this.steer());
    devices.onPress((code) => {
      const action = ACTIONS[code];
      if (action) orders.act(action);
    });
  }

  frame(frame: ViewFrame<Wilds>): void {
    const { source, devices } = this.context;
    const { entities, freeCamera, dtS, gameDtS } = frame;
    const { census } = this;
    if (frame.cut) this.cast.wipe();
    for (const { event } of frame.events) this.cast.play(event);
    census.take(entities, source.names);
    this.orders?.see(census.squadOf(source.seat)?.pets ?? []);

    const viewpoint = this.aim(frame);
    this.steer();
    this.country.frame(viewpoint?.pos, dtS, gameDtS);
    this.cast.draw(entities, gameDtS);
    this.hud.showSquads(census, freeCamera ? undefined : source.seat, devices.usingPad);
    if (viewpoint) this.hud.showPlace(census, viewpoint);
  }

  /** Moves the camera, if it is the view's to move. Gives nothing until the player has arrived. */
  private aim({ entities, freeCamera, look, dtS }: ViewFrame<Wilds>): Viewpoint | undefined {
    if (freeCamera) {
      const { position, yaw } = freeCamera;
      return { seat: undefined, pos: position.toArray(), yaw, cameraYaw: yaw };
    }
    const self = entities.get(this.context.source.focus);
    if (self?.kind !== "player") return undefined;
    this.camera.follow(self, look, dtS);
    return { seat: self.seat, pos: self.pos, yaw: self.yaw, cameraYaw: this.camera.yaw };
  }

  private steer(): void {
    const { source, devices } = this.context;
    source.controls?.setInput(walkingInput(devices, this.camera.yaw));
  }
}
