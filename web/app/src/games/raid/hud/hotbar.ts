import { button, element, setText } from "../../../ui/dom";
import { shareKeyboard } from "../../../watch/sidebar";
import type { Action } from "../controls";
import { type Moment, statusesOf } from "../moment";
import { roleOf } from "../party";
import type { Raider } from "../types";
import { timeLeft } from "../wording";
import { icon } from "./icons";
import { setShare, update } from "../../../ui/patch";
import { showStatuses } from "./status-chips";

interface Ability {
  action: Extract<Action, "sprint" | "brace" | "provoke" | "jump" | "autopilot">;
  label: string;
  key: string;
  pad: string;
  /** When it wears off, and when it can be used again. */
  times?: (raider: Raider) => [ends: number, ready: number];
}

const ABILITIES: Ability[] = [
  {
    action: "sprint",
    label: "Sprint",
    key: "1",
    pad: "X",
    times: (it) => [it.sprint_ends, it.sprint_ready],
  },
  {
    action: "brace",
    label: "Brace",
    key: "2",
    pad: "B",
    times: (it) => [it.brace_ends, it.brace_ready],
  },
  {
    action: "provoke",
    label: "Provoke",
    key: "3",
    pad: "Y",
    times: (it) => [-Infinity, it.provoke_ready],
  },
  { action: "autopilot", label: "Autopilot", key: "4", pad: "LB" },
  { action: "jump", label: "Jump", key: "Space", pad: "A" },
];

/** The player's abilities, under their own statuses. */
export class Hotbar {
  readonly root = element("div", { id: "hotbar", hidden: true });
  private readonly statuses = element("div", { className: "statuses" });
  private readonly keys: Key[];

  constructor(act: (action: Action) => void) {
    this.keys = ABILITIES.map((ability) => new Key(ability, () => act(ability.action)));
    this.root.append(
      this.statuses,
      element("div", { className: "keys" }, ...this.keys.map((it) => it.root)),
    );
    shareKeyboard(this.root);
  }

  frame(moment: Moment, autopilot: boolean, usingPad: boolean): void {
    const { self, room } = moment;
    update(this.root, { hidden: !self });
    if (!self) return;
    showStatuses(this.statuses, statusesOf(self, moment), false);
    for (const key of this.keys) key.show(self, room.time, autopilot, usingPad);
  }
}

class Key {
  readonly root: HTMLButtonElement;
  private readonly cap = element("kbd");
  private readonly left = element("time");
  /** The longest that this wait has been, since the room tells only when it ends. */
  private waitS = 0;

  constructor(
    private readonly ability: Ability,
    press: () => void,
  ) {
    this.root = button({ id: `use-${ability.action}` }, "", press);
    this.root.append(
      this.cap,
      icon(ability.action),
      this.left,
      element("small", {}, ability.label),
    );
  }

  show(self: Raider, time: number, autopilot: boolean, usingPad: boolean): void {
    const { action, key, pad, times } = this.ability;
    const [ends, ready] = times?.(self) ?? [time, time];
    // A predicted raider's times run a little ahead of the room's.
    const leftS = ready > ends ? Math.max(ready - time, 0) : 0;
    const isOn = action === "autopilot" ? autopilot : leftS > 0 && time < ends;
    this.waitS = leftS > 0 ? Math.max(this.waitS, leftS) : 0;
    update(this.root, {
      hidden: action === "provoke" && roleOf(self.slot) !== "tank",
      ariaPressed: `${isOn}`,
    });
    setShare(this.root, leftS > 0 && !isOn ? leftS / this.waitS : 0);
    setText(this.left, leftS > 0 ? timeLeft(isOn ? ends - time : leftS) : "");
    setText(this.cap, usingPad ? pad : key);
  }
}
