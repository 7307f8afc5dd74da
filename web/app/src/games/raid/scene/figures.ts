import { Group } from "three";
import type { Point, Shape } from "../encounter";
import { type Moment, nameOf, progress, radiusOf } from "../moment";
import { ROLE_COLORS, roleOf, shortName } from "../party";
import type { Boss, Raider, Slot } from "../types";
import { BossModel, lookOf } from "./boss-model";
import type { Brushes } from "./brushes";
import { circle, lane, ring } from "./decals";
import { discard } from "./parts";
import { RAIDER_HEIGHT, RaiderModel } from "./raider-model";

/** An arrowhead just outside a ring. */
const pointer = (radius: number, size: number): Shape => ({
  polygon: [
    [0, -radius - size],
    [size * 0.8, -radius + 0.05],
    [-size * 0.8, -radius + 0.05],
  ],
});

/** The raiders and the bosses, with their rings and their names. */
export class Figures extends Group {
  private readonly raiders = new Map<Slot, RaiderModel>();
  private readonly bosses = new Map<number, BossModel>();

  /** For another encounter. */
  forgetBosses(): void {
    this.bosses.forEach(discard);
    this.bosses.clear();
  }

  draw(moment: Moment, brushes: Brushes, dtS: number, cut: boolean): void {
    for (const model of this.bosses.values()) model.visible = false;
    for (const boss of moment.bosses.values()) this.drawBoss(boss, moment, brushes);
    for (const raider of moment.raiders.values()) {
      let model = this.raiders.get(raider.slot);
      const isNew = !model;
      if (!model) this.add((model = new RaiderModel(roleOf(raider.slot))));
      this.raiders.set(raider.slot, model);
      model.pose(raider, dtS, cut || isNew);
      if (model.visible) markRaider(raider, moment, brushes);
    }
  }

  private drawBoss(boss: Boss, moment: Moment, { decals, signs }: Brushes): void {
    const { encounter, room } = moment;
    const radius = radiusOf(boss, moment);
    let model = this.bosses.get(boss.index);
    if (!model) this.add((model = new BossModel(lookOf(encounter, boss.index), radius)));
    this.bosses.set(boss.index, model);
    model.visible = true;
    model.pose(
      boss,
      room.time,
      boss.cast ? progress(boss.cast_starts, boss.cast_ends, room.time) : 0,
    );

    const [at, yaw, color]: [Point, number, string] = [
      [boss.pos[0], boss.pos[2]],
      boss.yaw,
      model.look.glow,
    ];
    decals.draw({ shape: circle(radius * 0.8), at, paint: { color: "#05070f", body: 0.35 } });
    decals.draw({ shape: circle(radius), at, paint: { color, edge: 0.9 } });
    decals.draw({ shape: pointer(radius, 0.85), at, yaw, paint: { color, body: 0.9 } });
    const name = encounter.bosses[boss.index]?.name ?? "";
    signs.tag(boss.id, [at[0], model.height, at[1]], { name, short: name, color, rank: "boss" });

    const foe = moment.raiders.get(boss.aggro);
    if (!foe || room.phase !== "fight") return;
    const [x, z] = [foe.pos[0] - at[0], foe.pos[2] - at[1]];
    const paint = { color: "#ff6470", body: 0.45 };
    decals.draw({ shape: lane(0.1, Math.hypot(x, z)), at, yaw: Math.atan2(x, z), paint });
  }
}

function markRaider(raider: Raider, moment: Moment, { decals, signs }: Brushes): void {
  const { pos, yaw, slot, control } = raider;
  const [isSelf, isDead] = [raider === moment.self, control === "dead"];
  const color = ROLE_COLORS[roleOf(slot)];
  const at: Point = [pos[0], pos[2]];
  const rank = isSelf ? "self" : raider.human ? "player" : "bot";
  const tag = {
    name: nameOf(raider, moment),
    short: shortName(slot),
    color,
    rank,
    isDead,
  } as const;
  signs.tag(raider.id, [pos[0], pos[1] + (isDead ? 0.8 : RAIDER_HEIGHT + 0.3), pos[2]], tag);
  if (isDead || control === "falling") return;

  const [radius, ink] = isSelf ? [0.75, "#ffffff"] : [0.55, color];
  decals.draw({
    shape: circle(radius),
    at,
    paint: { color: ink, body: 0.16, edge: isSelf ? 1 : 0.6 },
  });
  decals.draw({
    shape: pointer(radius, isSelf ? 0.6 : 0.36),
    at,
    yaw,
    paint: { color: ink, body: 0.95 },
  });
  if (moment.room.time < raider.brace_ends && raider.brace_ends < raider.brace_ready) {
    decals.draw({ shape: ring(0.95, 1.2), at, paint: { color: "#b5e3ff", body: 0.7 } });
  }
}
