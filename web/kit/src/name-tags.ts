import { type Camera, Vector3 } from "three";
import { seatColor } from "./page/seat-colors";
import type { Entities } from "./types";

const LAYER_STYLE = "position: fixed; inset: 0; overflow: hidden; pointer-events: none";
const TAG_STYLE = `position: absolute; transform: translate(-50%, -100%); padding: 1px 7px;
  border-radius: 5px; border-bottom: 2px solid; background: #000a; color: white;
  font: 600 13px system-ui, sans-serif; white-space: nowrap`;

/** The name over each other player's head. */
export class NameTags {
  readonly layer: HTMLElement = styled(LAYER_STYLE);
  private readonly tags = new Map<number, HTMLElement>();

  draw(entities: Entities, names: ReadonlyMap<number, string>, self: number, camera: Camera): void {
    const unseen = new Set(this.tags.keys());
    for (const player of entities.values()) {
      if (player.kind !== "player" || player.id === self) continue;
      const [x, y, z] = player.pos;
      const at = new Vector3(x, y + (player.down > 0 ? 0.7 : 2), z).project(camera);
      const name = names.get(player.seat);
      if (!name || Math.abs(at.z) > 1) continue;
      const tag = this.tagOf(player.seat);
      if (tag.textContent !== name) tag.textContent = name;
      tag.style.left = `${50 + 50 * at.x}%`;
      tag.style.top = `${50 - 50 * at.y}%`;
      unseen.delete(player.seat);
    }
    for (const seat of unseen) {
      this.tags.get(seat)?.remove();
      this.tags.delete(seat);
    }
  }

  private tagOf(seat: number): HTMLElement {
    const tag =
      this.tags.get(seat) ??
      this.layer.appendChild(styled(`${TAG_STYLE}; border-color: ${seatColor(seat)}`));
    this.tags.set(seat, tag);
    return tag;
  }
}

function styled(css: string): HTMLElement {
  const element = document.createElement("div");
  element.style.cssText = css;
  return element;
}
