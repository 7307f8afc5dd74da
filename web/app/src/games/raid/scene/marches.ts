import { type Moment, statusesOf } from "../moment";
import { type March, marchOnExpiry, marchYaw } from "../telegraph";
import type { Raider } from "../types";
import { timeLeft } from "../wording";
import type { Brushes } from "./brushes";
import { lane, type Paint } from "./decals";

const COLOR = "#ffe9a8";
const PATH: Paint = { color: COLOR, pattern: "ahead", body: 0.1, edge: 0.5, marks: 0.95 };

/** The path that a march would take a raider along, if it began now. */
export function drawMarch(raider: Raider, march: March, moment: Moment, brushes: Brushes): void {
  if (raider.control === "dead") return;
  brushes.decals.draw({
    shape: lane(1.3, raider.speed * march.seconds),
    at: [raider.pos[0], raider.pos[2]],
    yaw: marchYaw(raider.yaw, march.direction),
    paint: PATH,
    opacity: !moment.self || raider === moment.self ? 1 : 0.4,
  });
}

/** Shows the statuses that bear on how a raider should move. */
export function drawStatuses(raider: Raider, moment: Moment, brushes: Brushes): void {
  const { signs } = brushes;
  for (const { status, leftS } of statusesOf(raider, moment)) {
    const coming = marchOnExpiry(status, moment.encounter);
    const share = 1 - leftS / (status.duration || 1);
    const sign = { color: COLOR, share };
    if (status.march) {
      // They already face the way that they march.
      drawMarch(raider, { direction: "forward", seconds: leftS }, moment, brushes);
    } else if (coming) {
      drawMarch(raider, coming, moment, brushes);
      signs.addOver(raider.id, { ...sign, icon: coming.direction });
    } else if (status.sleep) signs.addOver(raider.id, { ...sign, icon: "sleep" });
    else if (status.confusion) signs.addOver(raider.id, { ...sign, icon: "confusion" });
    else if (status.on_move) signs.addOver(raider.id, { ...sign, icon: "stop", color: "#ff8f7a" });
    else if (status.on_expiry && !status.good && leftS < 10) {
      signs.addOver(raider.id, { ...sign, icon: "timer", text: timeLeft(leftS) });
    }
  }
}
