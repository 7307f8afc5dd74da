import type { Happening } from "../happenings";
import type { CityEntity, Entities } from "../types";

function isOpen(entity: CityEntity): boolean | undefined {
  if (entity.kind === "door") return entity.goal !== 0 || Math.abs(entity.openness) > 0.02;
  if (entity.kind === "vehicle") return entity.trunk_open;
  const hasLid = entity.kind === "station" && (entity.sort === "crate" || entity.sort === "locker");
  return hasLid ? entity.open : undefined;
}

/** Notices doors, lids and trunks as they open and shut, since no event says so. */
export class Hinges {
  private wasOpen = new WeakMap<CityEntity, boolean>();

  wipe(): void {
    this.wasOpen = new WeakMap();
  }

  /** Call once a frame. What has only just come into view makes no sound. */
  watch(entities: Entities): Happening[] {
    const heard: Happening[] = [];
    for (const it of entities.values()) {
      const open = isOpen(it);
      if (open === undefined || !("pos" in it)) continue;
      if (this.wasOpen.get(it) === !open) {
        heard.push({ name: open ? "opening" : "shutting", pos: it.pos, force: 1 });
      }
      this.wasOpen.set(it, open);
    }
    return heard;
  }
}
