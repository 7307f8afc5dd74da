import { type Held, holds, keysAhead, leftwards, walkingInput } from "@tickhost/kit/page";
import { clamp } from "../../math";
import type { HelpSection } from "../../ui/help";
import { WALKING_HELP } from "../shared/walking-help";
import { COMBAT_HELP } from "./combat/trigger";
import { slotAfter } from "./items/keys";
import { shapeOf } from "./shapes";
import type { CityInput, CityPress, Player, Vehicle } from "./types";

const BINDINGS = {
  jump: ["Space", "PadA"],
  handbrake: ["Space", "PadA", "PadRB"],
  interact: ["KeyE", "KeyF", "PadY"],
  ride: ["KeyG", "PadX"],
  cover: ["KeyC", "PadB"],
  reset: ["KeyR", "PadB"],
  boost: ["ShiftLeft", "ShiftRight", "PadX"],
  siren: ["KeyQ", "PadLB"],
  service: ["KeyY", "PadUp"],
  store: ["KeyB", "PadDown"],
};
type Bound = CityPress & keyof typeof BINDINGS;
const PRESSES_ON_FOOT: Bound[] = ["interact", "ride", "cover", "jump"];
const PRESSES_RIDING: Bound[] = ["interact", "reset"];
const PRESSES_SERVED: Bound[] = [...PRESSES_RIDING, "service", "store"];

export const CITY_HELP: HelpSection[] = [
  {
    title: "On foot",
    rows: [
      ...WALKING_HELP,
      { action: "Get in, open, pick up, talk: what the prompt says", keys: ["E"], pad: "Y" },
      { action: "Ride along, wake a sleeper", keys: ["G"], pad: "X" },
      { action: "Take or leave cover", keys: ["C"], pad: "B" },
      { action: "Climb up and down", keys: ["W", "S"], pad: "Left stick" },
    ],
  },
  {
    title: "In a vehicle",
    rows: [
      { action: "Accelerate, brake and reverse", keys: ["W", "S"], pad: "RT, LT" },
      { action: "Steer", keys: ["A", "D"], pad: "Left stick" },
      { action: "Handbrake", keys: ["Space"], pad: "A" },
      { action: "Boost", keys: ["Shift"], pad: "X" },
      { action: "Siren", keys: ["Q"], pad: "LB" },
      { action: "Reset to a free spot", keys: ["R"], pad: "B" },
      { action: "Get out, or bail out up to 35 km/h", keys: ["E"], pad: "Y" },
      { action: "Respray in a garage, refuel at a pump", keys: ["Y"], pad: "D-pad up" },
      { action: "Store in a garage", keys: ["B"], pad: "D-pad down" },
    ],
  },
  {
    title: "Items",
    rows: [
      { action: "Choose a slot", keys: ["1–9", "0"], pad: "LB, RB, D-pad sideways" },
      { action: "Use the chosen item", keys: ["V"], pad: "D-pad up" },
      { action: "Drop one", keys: ["X"] },
      { action: "Inventory", keys: ["Tab", "I"], pad: "D-pad down" },
      { action: "In a panel: move, choose", keys: ["Arrows", "Enter"], pad: "D-pad, A" },
      { action: "Close a panel", keys: ["Esc", "E"], pad: "B" },
    ],
  },
  COMBAT_HELP,
  {
    title: "Missions",
    rows: [
      { action: "Phone: jobs and messages", keys: ["P"], pad: "Press the left stick" },
      { action: "On the phone: move, choose", keys: ["Arrows", "Enter"], pad: "D-pad, A" },
      { action: "Take a photo", keys: ["U"], pad: "On the phone" },
      { action: "Out of a run: watch the next player", keys: ["E"], pad: "Y" },
    ],
  },
  {
    title: "Sound and sight",
    rows: [
      { action: "Mute", keys: ["K"] },
      { action: "Show what chasers, guards and cameras are doing", keys: ["O"] },
    ],
  },
];

export function isDriving({ stance, place }: Player): boolean {
  return stance === "seated" && !place;
}

export function hasSiren(vehicle: Vehicle): boolean {
  return shapeOf(vehicle).features.includes("siren");
}

/** Turns keys and buttons into the game's input, by what the player is doing. */
export class CityControls {
  /** The one whose item is in hand. */
  slot = 0;
  private siren = false;
  private served = false;
  private worksSiren = false;
  private riding = false;
  private climbing = false;

  /** Call each frame. */
  follow(player: Player, ride: Vehicle | undefined): void {
    this.riding = player.ride !== 0;
    this.served = !!player.service_at;
    this.climbing = player.stance === "ladder";
    this.worksSiren = !!ride && isDriving(player) && hasSiren(ride);
    // A new driver finds the switch as the last one left it.
    if (!this.worksSiren) this.siren = ride?.siren ?? false;
  }

  /** Fills in both walking and driving, so that the input is right on the tick the player changes over. */
  input(held: Held, cameraYaw: number): CityInput {
    const { pad } = held;
    const analogue = this.climbing ? pad.move.up : pad.rightTrigger - pad.leftTrigger;
    return {
      ...walkingInput(held, cameraYaw),
      // A ladder goes by the throttle, and without one by the way to walk, which turns with the camera.
      ...(this.climbing && { move_x: 0, move_z: 0 }),
      throttle: clamp(keysAhead(held) + analogue, -1, 1),
      steer: leftwards(held),
      handbrake: holds(held, BINDINGS.handbrake),
      boost: holds(held, BINDINGS.boost),
      siren: this.siren,
      slot: this.slot,
      trigger: false,
      aims: false,
      aim: [0, 0, 0],
      seen: 0,
    };
  }

  /** Takes a key or a button that went down, and gives the press to send. The input may have changed. */
  press(code: string): CityPress | undefined {
    if (this.worksSiren && BINDINGS.siren.includes(code)) this.siren = !this.siren;
    this.slot = slotAfter(code, this.slot, this.riding);
    const aboard = this.served ? PRESSES_SERVED : PRESSES_RIDING;
    const presses = this.riding ? aboard : PRESSES_ON_FOOT;
    return presses.find((press) => BINDINGS[press].includes(code));
  }
}
