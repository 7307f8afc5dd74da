import { clamp, easing, turnBetween } from "../../../math";
import { blendLimbs, type Figure, type Limbs } from "../../shared/figure";
import { groundSpeed } from "../poses";
import type { Weapon } from "../types";
import type { Person } from "./activity";

type Arm = [shoulder: number, elbow: number, spread: number];
/** How a weapon is held level, with the chest's turn to the left. */
interface Hold {
  left: Arm;
  right: Arm;
  twist: number;
}

const SIDEARM: Hold = { left: [1.4, 0.2, -0.75], right: [1.5, 0.1, -0.02], twist: 0.2 };
const LONG_ARM: Hold = { left: [1.35, 0.3, -0.15], right: [0.75, 1.45, -0.35], twist: -0.5 };
const HOLDS: Record<Weapon, Hold> = {
  fists: { left: [0.8, 1.8, -0.15], right: [0.55, 2, -0.1], twist: -0.25 },
  pistol: SIDEARM,
  tranquilizer: SIDEARM,
  shotgun: LONG_ARM,
  rifle: LONG_ARM,
  rocket: { left: [1.35, 0.55, -0.3], right: [0.95, 1.5, -0.1], twist: -0.4 },
  grenade: { left: [1.1, 0.5, 0], right: [2.2, 1.5, 0.6], twist: -0.5 },
};
const LONG: Weapon[] = ["shotgun", "rifle", "rocket"];
const LOW_READY: Arm = [-0.1, 1.2, 0.12];
/** Where a punch and a throw end. */
const SWINGS: Partial<Record<Weapon, Hold>> = {
  fists: { left: [0.4, 2.1, 0], right: [1.6, 0.05, 0.35], twist: 0.6 },
  grenade: { left: [-0.2, 0.6, 0.2], right: [1.5, 0.1, 0.3], twist: 0.55 },
};
/** How far a shot throws the arms up, in radians. */
const KICKS: Partial<Record<Weapon, number>> = { pistol: 0.25, shotgun: 0.35, rocket: 0.25 };
const SLIGHT_KICK = 0.07;
const KICK_S = 0.22;
const SWING_S = 0.4;
/** How far a chest turns from the hips, and the legs of one who walks sideways. */
const WAIST_RAD = 1.3;
const STRAFE_RAD = 0.9;

function reach(side: Limbs, [shoulder, elbow, spread]: Arm, raised: number, share: number): void {
  blendLimbs(side, { ...side, shoulder: shoulder + raised, elbow, spread }, share);
}

/** Lays aiming, firing, throwing and punching over whatever the rest of a body does. */
export class Arms {
  /** How far the weapon is up, from 0 to 1. */
  raised = 0;
  /** Its pitch, with any kick. */
  pitch = 0;
  /** Its yaw, from the way that they face. */
  turn = 0;
  private strafe = 0;
  private fresh = true;
  private fired: Weapon = "fists";
  private sinceS = Infinity;

  fire(weapon: Weapon): void {
    [this.fired, this.sinceS] = [weapon, 0];
  }

  /** Whether a grenade has just left the hand. */
  get hasThrown(): boolean {
    return this.fired === "grenade" && this.sinceS < SWING_S;
  }

  /** `facing` is their yaw in the world. */
  pose(body: Figure, person: Person, inHand: Weapon, facing: number, dtS: number): void {
    const isBusy = this.sinceS < SWING_S && person.status === "awake";
    const weapon = isBusy ? this.fired : inHand;
    const ease = this.fresh ? 1 : easing(18, dtS);
    this.fresh = false;
    this.raised = isBusy ? 1 : this.raised + (Number(!!person.aims) - this.raised) * ease;
    const turn = person.aims ? turnBetween(facing, person.aim_yaw) : 0;
    this.turn = turnBetween(0, this.turn + turnBetween(this.turn, turn) * ease);
    const swing = isBusy ? SWINGS[weapon] : undefined;
    const kick = swing ? 0 : Math.max(1 - this.sinceS / KICK_S, 0) ** 2;
    this.pitch = (person.aims ? person.aim_pitch : 0) + kick * (KICKS[weapon] ?? SLIGHT_KICK);
    this.strafe += (strafeOf(person) - this.strafe) * ease;

    const isUpright = person.stance === "foot" && person.status === "awake";
    if (isUpright && person.depth !== "swimming") this.carry(body, person, inHand);
    if (this.raised > 0.01) {
      if (person.stance === "seated") this.fromSeat(body);
      else this.standing(body, HOLDS[weapon] ?? SIDEARM, swing);
    }
    this.sinceS += dtS;
  }

  /** A long weapon is kept off the ground, and one who stands to aim plants their feet. */
  private carry(body: Figure, person: Person, weapon: Weapon): void {
    if (LONG.includes(weapon)) reach(body.right, LOW_READY, 0, 1);
    const planted = person.grounded ? this.raised * Math.max(1 - groundSpeed(person), 0) : 0;
    blendLimbs(body.left, { ...body.left, hip: 0.32, knee: -0.25, splay: 0.08 }, planted);
    blendLimbs(body.right, { ...body.right, hip: -0.1, knee: -0.15, splay: 0.1 }, planted);
    body.hipHeight -= 0.025 * planted;
  }

  private standing(body: Figure, hold: Hold, swing: Hold | undefined): void {
    const { raised, pitch, strafe } = this;
    body.spin += (this.turn + strafe) * raised;
    body.lean += (-pitch * 0.25 - body.lean) * raised;
    body.nod += (-pitch * 0.6 - body.nod) * raised;
    const take = ({ left, right, twist }: Hold, share: number) => {
      reach(body.left, left, pitch * 0.75, share);
      reach(body.right, right, pitch * 0.75, share);
      body.twist += (twist - strafe - body.twist) * share;
      body.glance += (-twist - body.glance) * share;
    };
    take(hold, raised);
    // It goes out fast, and comes back slowly.
    if (swing) take(swing, Math.sin(Math.PI * Math.sqrt(this.sinceS / SWING_S)));
  }

  /** One hand stays on the wheel. */
  private fromSeat(body: Figure): void {
    const { raised, turn } = this;
    const twist = clamp(turn, -WAIST_RAD, WAIST_RAD);
    const beyond = clamp(turn - twist, -1.3, 1.3);
    reach(body.right, [1.65, 0.05, -beyond], this.pitch, raised);
    body.twist += (twist - body.twist) * raised;
    body.glance += (beyond - body.glance) * raised;
  }
}

/** How far the legs turn towards the way that they go, or away from it if that is backwards. */
function strafeOf(person: Person): number {
  if (!person.aims || person.stance !== "foot" || groundSpeed(person) < 0.5) return 0;
  const way = Math.atan2(person.vel[0], person.vel[2]) - person.yaw;
  return Math.sin(2 * way) * STRAFE_RAD * 0.5 + Math.sin(way) ** 3 * STRAFE_RAD;
}
