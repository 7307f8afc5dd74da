import type { Vector3 } from "three";
import { easing, turnBetween } from "../../../math";
import { blendFigure, blendLimbs, type Figure, figure } from "../../shared/figure";
import { Gait } from "../../shared/gait";
import { shapeOf } from "../shapes";
import type { Vehicle } from "../types";
import { type Person, postureOf, seatedShare, seatPostureOf } from "./activity";
import { Manner } from "./manner";
import { type Cues, type Posture, POSTURES, WADING_ARMS } from "./postures";

/** How long one posture takes to become the next. Getting up off the ground takes longer. */
const CHANGE_S = 0.2;
const RISE_S = 0.4;

/** One person's pose from frame to frame. */
export class Animator {
  private readonly gait = new Gait();
  private readonly manner = new Manner();
  private readonly cues: Cues = {
    seconds: 0,
    height: 0,
    travelled: 0,
    stride: 0,
    steer: 0,
    saddle: 0,
  };
  private postures = "";
  private shown: Figure | undefined;
  /** The pose that the last change of posture began from. */
  private before: Figure | undefined;
  private wading = 0;
  private drowsy = 0;

  /** `carried` is the velocity of the ground under them, if it moves. */
  advance(
    person: Person,
    ride: Vehicle | undefined,
    carried: Vector3 | undefined,
    dtS: number,
  ): Figure {
    const posture = postureOf(person, ride);
    const seat = ride && seatPostureOf(person, ride);
    const seated = ride ? seatedShare(person, ride) : 0;
    this.notice(posture, person.stance === "seated" ? seat : undefined);
    this.move(person, ride, carried, dtS);

    const body = posture ? POSTURES[posture](this.cues) : this.walking();
    if (person.kind === "pedestrian" && !posture && !ride) this.manner.pose(body, person, dtS);
    if (seat && seated > 0) blendFigure(body, POSTURES[seat](this.cues), seated);
    this.droop(body, person, dtS);
    this.easeIn(body);
    this.shown = body;
    // The caller may pose the arms over it.
    return { ...body, left: { ...body.left }, right: { ...body.right } };
  }

  private notice(posture: Posture | undefined, seat: Posture | undefined): void {
    const postures = `${posture} ${seat}`;
    if (postures === this.postures) return;
    [this.postures, this.before, this.cues.seconds] = [postures, this.shown, 0];
  }

  private move(
    person: Person,
    ride: Vehicle | undefined,
    carried: Vector3 | undefined,
    dtS: number,
  ): void {
    const { cues } = this;
    const { vel, stance, depth } = person;
    const speed = Math.hypot(vel[0] - (carried?.x ?? 0), vel[2] - (carried?.z ?? 0));
    const swimming = depth === "swimming";
    const airborne = stance === "foot" && !person.grounded && !swimming;
    this.gait.advance({ speed, airborne, swimming }, dtS);
    this.wading += (Number(depth === "wading") - this.wading) * easing(6, dtS);
    cues.seconds += dtS;
    cues.travelled += speed * dtS;
    cues.stride = Math.min(speed, 1);
    cues.height = person.pos[1];
    if (!ride) return;
    const { heights_m, floor_m } = shapeOf(ride);
    [cues.steer, cues.saddle] = [ride.steer, heights_m[1] - floor_m];
  }

  private walking(): Figure {
    const { gait } = this;
    const { hipHeight, prone, lean, twist, nod, glance } = gait;
    const [left, right] = [{ ...gait.left }, { ...gait.right }];
    if (this.wading > 0.01) {
      for (const side of [left, right])
        blendLimbs(side, { ...side, ...WADING_ARMS }, this.wading * 0.8);
    }
    return figure({ left, right, hipHeight, prone, lean, twist, nod, glance });
  }

  /** One in whom a dart is taking sways, and hangs their head. */
  private droop(body: Figure, { dart_ticks, status }: Person, dtS: number): void {
    this.drowsy += (Number(dart_ticks > 0 && status === "awake") - this.drowsy) * easing(6, dtS);
    body.sway += Math.sin(this.cues.seconds * 4) * 0.12 * this.drowsy;
    body.lean += 0.25 * this.drowsy;
    body.nod += 0.5 * this.drowsy;
  }

  private easeIn(body: Figure): void {
    const { before } = this;
    if (!before) return;
    const rises = body.hipHeight - before.hipHeight > 0.6;
    const done = this.cues.seconds / (rises ? RISE_S : CHANGE_S);
    if (done >= 1) return void (this.before = undefined);
    // A tumble winds these up, and they need not unwind.
    before.prone = body.prone + turnBetween(body.prone, before.prone);
    before.spin = body.spin + turnBetween(body.spin, before.spin);
    blendFigure(body, before, (1 - done) ** 2);
  }
}
