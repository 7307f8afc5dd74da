import type { Held } from "@tickhost/kit/page";
import { MathUtils, Ray, Vector3 } from "three";
import type { Shoulder } from "../../../render/chase-camera";
import type { GameContext, ViewFrame } from "../../game";
import { shotOf } from "../happenings";
import type { Catalogue } from "../items/catalogue";
import type { Sound } from "../sound/bangs";
import type { City, CityInput, Player } from "../types";
import { Harm } from "./harm";
import { watchButtons } from "./mouse-buttons";
import { Reticle, sortOf } from "./reticle";
import { type Backdrop, isLive, sight, type Sighted } from "./sighting";
import { Trigger } from "./trigger";
import { ARMS, isEmpty } from "./weapons";

const ARMED: Shoulder = { right: 0.7, up: 0.15, boom: 0.62, lens: 1 };
const FOCUSED: Shoulder = { right: 0.7, up: 0.12, boom: 0.52, lens: 0.7 };
const SEATED: Shoulder = { right: 0, up: 0.55, boom: 0.7, lens: 0.8 };
const view = new Ray();

/** What combat needs of the view. */
export interface CombatHooks {
  sendInput(): void;
  /** Plays a sound that only this player hears. */
  cue(sound: Sound): void;
}

/** The followed player's side of a fight: their aim and trigger, and what they are told of hits. */
export class Combat {
  private readonly trigger = new Trigger();
  private readonly harm = new Harm();
  private readonly reticle: Reticle;
  private buttons: ReadonlySet<string> = new Set();
  private sighted: Sighted = { point: new Vector3(), target: undefined };
  private empty = false;

  constructor(
    private readonly context: GameContext<City>,
    private readonly level: Backdrop,
    private readonly catalogue: Catalogue,
    private readonly hooks: CombatHooks,
  ) {
    const { source, stage, devices, overlay, signal } = context;
    this.reticle = new Reticle(overlay);
    if (!source.controls) return;
    this.buttons = watchButtons(stage.canvas, signal, (code) => this.press(code));
    devices.onPress((code) => this.press(code));
    source.controls.on(
      "message",
      ({ message }) => {
        if (!message?.hit) return;
        this.reticle.showHit(message.hit);
        hooks.cue(`hit_${sortOf(message.hit)}`);
      },
      signal,
    );
  }

  /** Call each frame before the camera moves. Gives where that should stand, if they aim. */
  prepare(self: Player | undefined, panelOpen: boolean, dtS: number): Shoulder | undefined {
    const weapon = self ? this.catalogue.item(self.hand).weapon : "fists";
    const isPlayed = Boolean(this.context.source.controls);
    this.trigger.follow(isPlayed && !panelOpen ? self : undefined, weapon, dtS);
    const isSeated = self?.stance === "seated";
    if (!isPlayed) return self?.aims && !isSeated && weapon !== "fists" ? ARMED : undefined;
    const { held } = this;
    if (!this.trigger.shoulders(held)) return undefined;
    if (isSeated) return SEATED;
    return this.trigger.focuses(held) ? FOCUSED : ARMED;
  }

  /** Call after the camera has moved, with the point that it follows. */
  frame(self: Player | undefined, frame: ViewFrame<City>, pivot: Vector3, yaw: number): void {
    const { entities } = frame;
    if (frame.cut) this.harm.wipe();
    for (const { event, entity } of frame.events) {
      this.harm.notice(event, entity);
      if (entity === self?.id && shotOf(event)) this.reticle.showShot();
    }
    this.reticle.showHarm(this.harm.follow(self, entities, yaw, frame.gameDtS));
    if (!self || !this.context.source.controls) return this.reticle.showSights(undefined);

    const { camera } = this.context.stage;
    view.origin.copy(camera.position);
    camera.getWorldDirection(view.direction);
    const ahead = Math.max(view.direction.dot(pivot) - view.direction.dot(view.origin), 0);
    const { point, target } = (this.sighted = sight(view, ahead, this.level, entities, self));
    this.empty = isEmpty(self, entities, this.catalogue);
    if (!this.trigger.aims(this.held)) return this.reticle.showSights(undefined);

    const weapon = this.catalogue.item(self.hand).weapon;
    const { rangeM, spreadRad } = ARMS[weapon];
    this.reticle.showSights({
      weapon,
      onTarget: isLive(target) && point.distanceTo(pivot) < rangeM,
      empty: this.empty,
      spread: spreadRad / Math.tan(MathUtils.degToRad(camera.fov / 2)) / 2,
    });
  }

  /** Adds the aim and the trigger to the rest of the input. */
  arm(input: CityInput): CityInput {
    const { held, trigger } = this;
    const aims = trigger.aims(held);
    const aim = aims ? this.sighted.point.toArray() : [0, 0, 0];
    const firesByPad = trigger.takesPadTrigger(held) && held.pad.buttons.includes("PadRT");
    const run = input.run && !firesByPad;
    return { ...input, run, trigger: trigger.pulls(held), aims, aim, seen: 0 };
  }

  private get held(): Held {
    const { keys, pad } = this.context.devices;
    return { keys: new Set([...keys, ...this.buttons]), pad };
  }

  private press(code: string | undefined): void {
    const fires = code !== undefined && this.trigger.press(code, this.held);
    // The aim must be in the input before the press is.
    this.hooks.sendInput();
    if (!fires) return;
    this.context.source.controls?.press("fire");
    if (this.empty) this.hooks.cue("empty");
  }
}
