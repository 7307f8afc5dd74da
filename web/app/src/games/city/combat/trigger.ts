import { type Held, holds } from "@tickhost/kit/page";
import type { HelpSection } from "../../../ui/help";
import type { Player, Weapon } from "../types";
import { canFire } from "./weapons";

const FIRE = ["MouseLeft", "KeyT", "PadRightStick"];
const AIM = ["MouseRight", "KeyZ"];
/** How long a punch, or a shot from a seat, keeps the aim up. */
const LINGER_S = 0.5;

export const COMBAT_HELP: HelpSection = {
  title: "Weapons",
  rows: [
    { action: "Fire, throw or punch", keys: ["Click", "T"], pad: "RT, Press right stick" },
    { action: "Aim closely, or from a seat", keys: ["Right button", "Z"], pad: "LT" },
  ],
};

/** Decides when the player aims and fires, from what they hold down and what they are doing. */
export class Trigger {
  private isAble = false;
  private isArmed = false;
  private isDriving = false;
  private lingerS = 0;

  /** Call each frame, with no player while there is none or while a panel has the mouse. */
  follow(player: Player | undefined, weapon: Weapon, dtS: number): void {
    this.isAble = !!player && canFire(player);
    this.isArmed = weapon !== "fists" && player?.stance !== "seated";
    this.isDriving = player?.stance === "seated" && !player.place;
    this.lingerS = this.isAble ? Math.max(this.lingerS - dtS, 0) : 0;
  }

  /** Takes a key or a button that went down, and says whether it fires. */
  press(code: string, held: Held): boolean {
    const fires = this.isAble && this.fireCodes(held).includes(code);
    if (fires) this.lingerS = LINGER_S;
    return fires;
  }

  pulls(held: Held): boolean {
    return this.isAble && holds(held, this.fireCodes(held));
  }

  /** Whether they ask for a close aim. A driver's triggers are the pedals. */
  focuses(held: Held): boolean {
    return this.isAble && (holds(held, AIM) || (!this.isDriving && holds(held, ["PadLT"])));
  }

  /** Whether the camera belongs at their shoulder. A lone punch does not move it. */
  shoulders(held: Held): boolean {
    return (this.isAble && this.isArmed) || this.focuses(held);
  }

  aims(held: Held): boolean {
    if (this.pulls(held)) this.lingerS = LINGER_S;
    return this.shoulders(held) || this.lingerS > 0;
  }

  /** Whether the gamepad's right trigger fires. Otherwise it runs, or accelerates. */
  takesPadTrigger(held: Held): boolean {
    return !this.isDriving && this.shoulders(held);
  }

  private fireCodes(held: Held): string[] {
    return this.takesPadTrigger(held) ? [...FIRE, "PadRT"] : FIRE;
  }
}
