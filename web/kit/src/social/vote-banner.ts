import type { Client, Say, Vote } from "@tickhost/sdk";
import { element, setText } from "../ui/dom";
import { keyButton, KEYS } from "./keys";
import { tally } from "./wording";

const CLOCK_MS = 250;
/** The word that a vote has ended may be lost in a drop. */
const OVERDUE_S = 2;

/** The vote that is open: whom it is about, who has voted, and this player's two answers. */
export class VoteBanner {
  private readonly question = element("b");
  private readonly clock = element("small", { ariaHidden: "true" });
  private readonly count = element("p");
  private readonly answers = element(
    "footer",
    {},
    keyButton(KEYS.yes, "Yes", () => this.cast(true)),
    keyButton(KEYS.no, "No", () => this.cast(false)),
  );
  readonly node = element(
    "section",
    { id: "social-vote", className: "social-card", role: "status", hidden: true },
    element("header", {}, this.question, this.clock),
    this.count,
    this.answers,
  );
  private timer: ReturnType<typeof setInterval> | undefined;
  /** The seat that this player last asked to put out. Names may repeat, so they cannot tell. */
  private accused: number | undefined;

  constructor(
    private readonly room: Pick<Client, "seat" | "names">,
    private readonly say: (say: Say) => boolean,
  ) {}

  /** Whether it waits for this player's answer. */
  get asks(): boolean {
    return !this.node.hidden && !this.answers.hidden;
  }

  call(seat: number): void {
    if (this.say({ kick: seat })) this.accused = seat;
  }

  cast(isYes: boolean): void {
    if (this.say({ vote: isYes })) this.answers.hidden = true;
  }

  show(vote: Vote): void {
    if (vote.passed !== null) return this.hide();
    const { seat, names } = this.room;
    if (this.node.hidden) {
      const isCaller = this.accused === vote.seat && vote.yes[0] === names.get(seat ?? -1);
      this.answers.hidden = seat === undefined || seat === vote.seat || isCaller;
    }
    this.node.hidden = false;
    setText(this.question, vote.seat === seat ? "A vote to kick you" : `Kick ${vote.name}?`);
    setText(this.count, `${vote.yes.length} of ${vote.needed} needed. ${tally(vote)}`);
    const endMs = performance.now() + vote.left_s * 1000;
    const tick = () => {
      const leftS = Math.ceil((endMs - performance.now()) / 1000);
      if (leftS < -OVERDUE_S) this.hide();
      else setText(this.clock, `${Math.max(leftS, 0)} s`);
    };
    clearInterval(this.timer);
    this.timer = setInterval(tick, CLOCK_MS);
    tick();
  }

  hide(): void {
    clearInterval(this.timer);
    this.node.hidden = true;
    this.accused = undefined;
  }
}
