import type { Moment } from "./moment";
import type { RaidCommand, Slot } from "./types";

const RETRY_S = 1;
const PATIENCE_S = 10;

/** What a player had chosen in a room. */
export interface Choices {
  slot: Slot | null;
  /** The host's only. They go by name, since an edit may have moved them. */
  plan?: { section: string | undefined; strategy: string | undefined } | undefined;
}

export function choicesIn({ self, seat, room, encounter }: Moment): Choices {
  const section = encounter.sections[room.section - 1]?.name;
  const strategy = encounter.strategies[room.strategy]?.id;
  return { slot: self?.slot ?? null, plan: room.host === seat ? { section, strategy } : undefined };
}

/** Makes a player's choices again, in a room that a dev server has reloaded. */
export class Reclaim {
  done = false;
  private ageS = 0;
  private nextTryS = 0;
  private planned = false;

  constructor(readonly wanted: Choices) {}

  /** The commands to send in this frame. */
  frame(moment: Moment, dtS: number): RaidCommand[] {
    // A room with no host is from before anybody joined.
    if (this.done || !moment.names.has(moment.room.host)) return [];
    this.ageS += dtS;
    const commands = [...this.plan(moment), ...this.claim(moment)];
    this.done ||= this.ageS > PATIENCE_S;
    return commands;
  }

  private plan({ room, seat, encounter }: Moment): RaidCommand[] {
    const { plan } = this.wanted;
    if (this.planned || !plan || room.host !== seat) return [];
    this.planned = true;
    const section = encounter.sections.findIndex(({ name }) => name === plan.section) + 1;
    const strategy = encounter.strategies.findIndex(({ id }) => id === plan.strategy);
    return [...(section > 0 ? [{ section }] : []), ...(strategy > 0 ? [{ strategy }] : [])];
  }

  private claim({ self, raiders }: Moment): RaidCommand[] {
    const { slot } = this.wanted;
    if (slot === null || self?.slot === slot) {
      this.done = true;
      return slot === null ? [{ claim: null }] : [];
    }
    if (this.ageS < this.nextTryS) return [];
    const isTaken = [...raiders.values()].some((it) => it.slot === slot && it.human);
    if (isTaken && !self) return [];
    this.nextTryS = this.ageS + RETRY_S;
    // Two who were each given the other's slot must let go before they can swap.
    return [{ claim: isTaken ? null : slot }];
  }
}
