import { type Camera, Vector3 } from "three";
import { clamp } from "../math";
import { declutter } from "./declutter";
import { element, setText } from "./dom";
import "./name-tags.css";

const FARTHEST = 160;
const projected = new Vector3();

/** Names over heads. Each frame, {@link place} every tag and then {@link sweep}. */
export class NameTags {
  private readonly layer: HTMLElement;
  private readonly tags = new Map<number, HTMLElement>();
  /** How far from the camera each is, of those placed in this frame. */
  private readonly placed = new Map<number, number>();

  constructor(
    overlay: HTMLElement,
    private readonly camera: Camera,
    private readonly sort: "name-tag" | "world-mark" | "sentry-mark" | "mind-note" = "name-tag",
  ) {
    this.layer = element("div", { id: `${sort}s` });
    overlay.prepend(this.layer);
  }

  place(id: number, name: string, color: string, at: Vector3): void {
    let tag = this.tags.get(id);
    if (!tag) {
      tag = this.layer.appendChild(element("div", { className: this.sort }));
      this.tags.set(id, tag);
    }
    setText(tag, name);
    tag.style.setProperty("--seat", color);
    const distance = at.distanceTo(this.camera.position);
    this.placed.set(id, distance);
    const { x, y, z } = projected.copy(at).project(this.camera);
    tag.hidden = distance > FARTHEST || Math.abs(z) > 1 || Math.max(Math.abs(x), Math.abs(y)) > 1.2;
    if (tag.hidden) return;
    const scale = clamp(1.1 - distance / 120, 0.7, 1);
    tag.style.transform = `translate(${50 + x * 50}vw, ${50 - y * 50}vh) scale(${scale}) translate(-50%, -100%)`;
    tag.style.opacity = `${clamp((FARTHEST - distance) / 40, 0, 1)}`;
  }

  /** Hides each tag that a nearer one would cover. It costs a layout. Call before {@link sweep}. */
  thin(): void {
    const nearest = [...this.placed].toSorted((a, b) => a[1] - b[1]);
    const tags = nearest.map(([id]) => this.tags.get(id)!).filter(({ hidden }) => !hidden);
    const clear = declutter(tags.map((tag) => tag.getBoundingClientRect()));
    tags.forEach(({ style }, index) => (style.visibility = clear[index] ? "" : "hidden"));
  }

  /** Removes the tags that were not placed since the last call. */
  sweep(): void {
    for (const [id, tag] of this.tags) {
      if (this.placed.has(id)) continue;
      tag.remove();
      this.tags.delete(id);
    }
    this.placed.clear();
  }
}
