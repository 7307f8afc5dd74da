import { CloseCode } from "@tickhost/sdk";
import type { GameView } from "./games/game";

export const RETRY_MS = 400;
/** A shutdown has the same code as a reload, so the tries must end. */
const PATIENCE_MS = 15_000;
const NOT_YET: readonly number[] = [CloseCode.restarting, CloseCode.lost, CloseCode.noSuchRoom];

/** The way back into a dev server's default room, which a saved file has reopened. */
export interface Comeback {
  keepsake: unknown;
  untilMs: number;
}

/** Whether to join again after a close. `view` is that of the stay that ended, if it got one. */
export function comebackAfter(
  code: number,
  view: Pick<GameView, "keepsake"> | undefined,
  underWay: Comeback | undefined,
  nowMs: number,
): Comeback | undefined {
  if (!view && underWay) {
    return NOT_YET.includes(code) && nowMs < underWay.untilMs ? underWay : undefined;
  }
  if (code !== CloseCode.restarting) return undefined;
  return { keepsake: view?.keepsake?.(), untilMs: nowMs + PATIENCE_MS };
}
