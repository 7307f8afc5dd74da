import { element } from "../../../ui/dom";
import { isUnderWay } from "../moment";
import type { Room } from "../types";

const POLL_MS = 1500;
/** The recording trails the room, so the first answer may still be the pull before. */
const LOOKS = 3;
const MOST_TRIES = 40;

/** The link to the last pull's recording. It opens beside the room, so that the seat is kept. */
export class ReviewOffer {
  readonly link = element(
    "a",
    { id: "review-pull", target: "_blank", hidden: true },
    "Review this pull",
  );
  /** The pull that is on offer, or 0. */
  private pull = 0;

  constructor(private readonly find: () => Promise<string | undefined>) {
    // With the focus, Enter would open it again in place of starting a pull.
    this.link.addEventListener("click", () => this.link.blur());
  }

  frame(room: Room): void {
    const pull = isUnderWay(room) ? 0 : room.pulls;
    if (pull === this.pull) return;
    this.pull = pull;
    this.link.hidden = true;
    if (pull > 0) void this.look(pull);
  }

  private async look(pull: number): Promise<void> {
    for (let [tries, found] = [0, 0]; tries < MOST_TRIES && found < LOOKS; tries++) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      const address = await this.find().catch(() => undefined);
      if (this.pull !== pull || !this.link.isConnected) return;
      if (!address) continue;
      found++;
      Object.assign(this.link, { href: address, hidden: false });
    }
  }
}
