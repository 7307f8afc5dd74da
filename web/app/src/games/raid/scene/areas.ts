import type { Vector } from "@tickhost/sdk";
import type { Point } from "../encounter";
import type { Sign } from "../hud/signs";
import { type Moment, originOf, progress, radiusOf } from "../moment";
import { slotName } from "../party";
import type { Telegraph } from "../telegraph";
import type { Area, Raider } from "../types";
import type { Brushes } from "./brushes";
import { circle, lane, type Paint, ring } from "./decals";
import { drawMarch } from "./marches";
import { PAINTS } from "./paints";

/** One area, as it is drawn in this frame. */
interface Shown {
  area: Area;
  telegraph: Telegraph;
  at: Point;
  /** How near it is to resolving. One that lasts has none. */
  fill: number | undefined;
  paint: Paint;
  target: Raider | undefined;
}

/** Draws each area's telegraph. Those that resolve soonest go on top. */
export function drawAreas(moment: Moment, telegraphs: Telegraph[], brushes: Brushes): void {
  const inOrder = moment.areas.toSorted(
    (a, b) => Number(b.lasting) - Number(a.lasting) || b.resolves - a.resolves,
  );
  for (const area of inOrder) {
    const telegraph = telegraphs[area.mechanic];
    if (!telegraph) continue;
    const shown: Shown = {
      area,
      telegraph,
      at: originOf(area, moment),
      fill: area.lasting ? undefined : progress(area.starts, area.resolves, moment.room.time),
      paint: paintOf(area, telegraph),
      target: moment.raiders.get(area.target),
    };
    drawShape(shown, brushes);
    drawArrows(shown, moment, brushes);
    drawLinks(shown, moment, brushes);
    drawSigns(shown, moment, brushes);
  }
}

function paintOf({ lasting, soakers }: Area, { intent, mechanic }: Telegraph): Paint {
  if (intent === "tower" && soakers >= (mechanic.need?.count ?? 0)) return PAINTS.held;
  return lasting && (intent === "avoid" || intent === "spread") ? PAINTS.hazard : PAINTS[intent];
}

function drawShape({ area, telegraph, at, fill, paint, target }: Shown, { decals }: Brushes): void {
  const { shape, mechanic } = telegraph;
  if (shape) {
    decals.draw({ shape, at, yaw: area.yaw, paint, fill });
  } else if (mechanic.gaze) {
    decals.draw({ shape: circle(1.6), at, paint, fill });
  } else if (target && !telegraph.idle) {
    const plain = { ...paint, marks: 0 };
    decals.draw({ shape: ring(0.8, 1.25), at: [target.pos[0], target.pos[2]], paint: plain, fill });
  }
}

function drawArrows(shown: Shown, moment: Moment, brushes: Brushes): void {
  const { area, telegraph, at, fill = 1, target } = shown;
  const { shape, push, march, mechanic } = telegraph;
  const { decals } = brushes;
  const { yaw } = area;
  if (push) {
    const paint: Paint = { color: PAINTS.push.color, pattern: push.way, marks: 0.3 + 0.5 * fill };
    const reach = decals.reachFrom(at);
    const all = { rectangle: { width: 2 * reach, length: 2 * reach, ahead: false } };
    if (shape || !target) {
      decals.draw({ shape: shape ?? all, at, yaw, paint, inverted: mechanic.lie && !!shape });
    } else {
      const [x, , z] = target.pos;
      const isAlong = push.way === "ahead" || push.way === "back";
      const away =
        isAlong || Math.hypot(x - at[0], z - at[1]) < 0.1 ? yaw : Math.atan2(x - at[0], z - at[1]);
      const way = away + (push.way === "in" || push.way === "back" ? Math.PI : 0);
      const ahead: Paint = { ...paint, pattern: "ahead" };
      decals.draw({ shape: lane(1.3, push.distance), at: [x, z], yaw: way, paint: ahead });
    }
  }
  if (mechanic.travel > 0 && mechanic.last > 0) {
    const leftS = mechanic.last - Math.max(moment.room.time - area.resolves, 0);
    const paint: Paint = { color: "#ffb3c6", pattern: "ahead", marks: 0.8 };
    const front = shape && "circle" in shape ? shape.circle.radius : 0;
    const length = front + mechanic.travel * Math.min(Math.max(leftS, 0), 2);
    decals.draw({ shape: lane(1.3, length), at, yaw, paint });
  }
  if (march && !shape && !mechanic.gaze) {
    for (const raider of target ? [target] : moment.raiders.values()) {
      drawMarch(raider, march, moment, brushes);
    }
  }
}

function drawLinks({ area, telegraph, fill, target }: Shown, moment: Moment, brushes: Brushes) {
  const { tether, chain } = telegraph.mechanic;
  const { links, signs } = brushes;
  const partner = moment.raiders.get(area.partner);
  if (!target) return;
  if (tether)
    links.tether(moment.bosses.get(area.boss)?.pos ?? [0, 0, 0], target.pos, moment.room.time);
  if (!partner || !chain) return;
  const [a, b] = [target.pos, partner.pos];
  const apart = Math.hypot(a[0] - b[0], a[2] - b[2]);
  links.chain(a, b, Math.min(apart / chain, 1));
  const text = `${Math.floor(apart)} / ${chain}`;
  const sign: Sign = { icon: "chain", color: "#ff8f7a", text, share: fill };
  signs.add(`area ${area.id}`, [(a[0] + b[0]) / 2, 1.4, (a[2] + b[2]) / 2], sign);
}

function drawSigns(shown: Shown, moment: Moment, { signs }: Brushes): void {
  const { area, telegraph, at, fill: share, target } = shown;
  const { mechanic, intent, shape, push, march } = telegraph;
  const { gaze, lie, need } = mechanic;
  const { color } = shown.paint;
  const boss = moment.bosses.get(area.boss);
  const isOnBoss =
    boss && Math.hypot(boss.pos[0] - at[0], boss.pos[2] - at[1]) < radiusOf(boss, moment) / 2;
  const carrier = moment.raiders.get(area.follows);
  const onSpot = (sign: Sign) => {
    if (carrier) return signs.addOver(carrier.id, sign);
    if (isOnBoss) return signs.addOver(boss.id, sign);
    const spot: Vector = [at[0], intent === "tower" ? 0.6 : 3.5, at[1]];
    signs.add(`spot ${Math.round(at[0])} ${Math.round(at[1])}`, spot, sign);
  };
  const onTarget = (sign: Sign) => (target ? signs.addOver(target.id, sign) : onSpot(sign));

  if (gaze) {
    const text = gaze === "look_away" ? "Look away" : "Look at it";
    onSpot({
      icon: gaze,
      color: gaze === "look_away" ? color : "#8ff0ff",
      text,
      share,
      large: true,
    });
  }
  if (lie) onSpot({ icon: "lie", color: "#ffffff", share, large: true });
  const count = need ? `${area.soakers}/${need.count}` : "";
  const text = [count, need?.roles.map(slotName).join(", ")].filter(Boolean).join(" ");
  if (intent === "tower")
    onSpot({ icon: color === PAINTS.held.color ? "check" : "tower", color, text, share });
  if (area.lasting) return;

  if (area.number > 0)
    onTarget({ icon: "number", color: "#ffffff", text: `${area.number}`, share });
  if (intent === "stack") onTarget({ icon: "stack", color, text, share });
  else if (intent === "spread" && area.number === 0) onTarget({ icon: "spread", color, share });
  else if (target && area.number === 0 && !gaze && !area.partner && (shape || !telegraph.idle)) {
    // Once a shape has been left behind, it says more than a mark on whoever it was aimed at.
    const isLeft = mechanic.lock !== null && !mechanic.aim && shape && !carrier;
    if (!isLeft) onTarget({ icon: "target", color, share });
  }
  if (push) onSpot({ icon: "push", color: PAINTS.push.color, text: `${push.distance}`, share });
  if (march && shape) onSpot({ icon: march.direction, color: "#ffe9a8", share });
}
