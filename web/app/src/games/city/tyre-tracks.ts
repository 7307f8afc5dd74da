import { Color, type Object3D, type Vector3 } from "three";
import type { Dust } from "../../render/dust";
import { SkidMarks } from "../../render/skid-marks";

const SHORTEST_MARK = 0.5;
/** A longer step is a reset or a correction, and not a slide. */
const LONGEST_MARK = 8;
const SMOKE = new Color("#f2f0ec");

/** What sliding tyres leave behind: marks and smoke. */
export class TyreTracks {
  private readonly marks: SkidMarks;

  constructor(
    parent: Object3D,
    private readonly dust: Dust,
  ) {
    this.marks = new SkidMarks(parent);
  }

  clear(): void {
    this.marks.clear();
  }

  /** Carries a track on from its last end, if it has one, and returns its new end. */
  extend(end: Vector3 | undefined, contact: Vector3): Vector3 {
    if (!end) return contact.clone();
    const length = end.distanceTo(contact);
    if (length < SHORTEST_MARK) return end;
    if (length < LONGEST_MARK) {
      this.marks.lay(end, contact);
      this.dust.burst(contact, 1, 1.5, 0.5, SMOKE);
    }
    return end.copy(contact);
  }
}
