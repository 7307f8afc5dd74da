import type { Vector } from "@tickhost/sdk";
import { type Camera, Vector3 } from "three";
import { element } from "../ui/dom";
import { emoteLabel } from "./wording";

const SHOWN_MS = 4000;
/** From the feet to where the games put a name. */
const HEAD_M = 2.05;
const projected = new Vector3();

/** Where the feet of a seat's player are, if that player is drawn. */
export type FindPlayer = (seat: number) => Vector | undefined;

/** Emotes, each over its player's name for a moment. */
export class Bubbles {
  readonly node = element("div", { id: "social-emotes", ariaHidden: "true" });
  private readonly shown = new Map<number, HTMLElement>();

  add(seat: number, emote: string): void {
    this.remove(seat);
    const bubble = this.node.appendChild(element("div", { hidden: true }, emoteLabel(emote)));
    this.shown.set(seat, bubble);
    setTimeout(() => this.shown.get(seat) === bubble && this.remove(seat), SHOWN_MS);
  }

  remove(seat: number): void {
    this.shown.get(seat)?.remove();
    this.shown.delete(seat);
  }

  draw(camera: Camera, find: FindPlayer): void {
    for (const [seat, bubble] of this.shown) {
      const feet = find(seat);
      const at = feet && projected.set(feet[0], feet[1] + HEAD_M, feet[2]).project(camera);
      bubble.hidden = !at || Math.abs(at.z) > 1;
      if (!at) continue;
      bubble.style.left = `${50 + 50 * at.x}%`;
      bubble.style.top = `${50 - 50 * at.y}%`;
    }
  }
}
