import { element, setText } from "../../../ui/dom";
import type { GameContext, ViewFrame } from "../../game";
import type { Action } from "../controls";
import { mistakeIn } from "../mistakes";
import type { Moment } from "../moment";
import type { Raid, Room } from "../types";
import { Hotbar } from "./hotbar";
import { showMistake } from "./mistake-row";
import { PartyList } from "./party-list";
import { update } from "../../../ui/patch";
import { PullClock } from "./pull-clock";
import { ReviewOffer } from "./review-offer";
import "./hud.css";
import "./party.css";

const MOST_MISTAKES = 6;
/** A line stays for a glance, and then for as long as it takes to read. */
const SAY_S = 3;
const SAY_S_PER_LETTER = 0.05;
const REFUSAL_S = 4;

/** All that is fixed to the window, but for the lobby and the review. */
export class Hud {
  readonly root = element("div", { id: "raid", hidden: true });
  private readonly party = new PartyList();
  private readonly clock = new PullClock();
  private readonly mistakes = element("ol", { id: "mistakes" });
  private readonly banner = element("b", { id: "pull-banner" });
  private readonly say = element("p", { id: "say", role: "status" });
  private readonly refusal = element("p", { id: "refusal", role: "alert" });
  private readonly hotbar: Hotbar | undefined;
  private readonly offer: ReviewOffer | undefined;
  private sayLeftS = 0;
  private refusalLeftS = 0;
  private warps: number | undefined;

  constructor(
    overlay: HTMLElement,
    private readonly context: GameContext<Raid>,
    act: (action: Action) => void,
  ) {
    const { source, room } = context;
    this.hotbar = source.controls && new Hotbar(act);
    this.offer = room?.findRecording && new ReviewOffer(room.findRecording);
    this.mistakes.hidden = source.review !== undefined;
    this.clock.root.append(this.refusal, this.banner, this.offer?.link ?? "");
    this.root.append(
      element("div", { id: "roster" }, this.party.root, this.say),
      this.mistakes,
      this.clock.root,
      this.hotbar?.root ?? "",
    );
    overlay.append(this.root);
  }

  /** Shows why a command was refused. */
  refuse(sentence: string): void {
    setText(this.refusal, sentence);
    this.refusalLeftS = REFUSAL_S;
  }

  frame(moment: Moment, frame: ViewFrame<Raid>, autopilot: boolean): void {
    const { room, names } = moment;
    if (frame.cut || room.warps !== this.warps) {
      this.mistakes.replaceChildren();
      this.sayLeftS = 0;
    }
    this.warps = room.warps;
    this.sayLeftS -= room.paused ? 0 : frame.gameDtS;
    this.refusalLeftS -= frame.dtS;
    for (const { event } of frame.events) {
      if (event.say) {
        setText(this.say, event.say.text);
        this.sayLeftS = SAY_S + SAY_S_PER_LETTER * event.say.text.length;
      }
      const mistake = mistakeIn(event, names);
      if (mistake) this.mistakes.append(showMistake(element("li"), mistake));
      if (this.mistakes.children.length > MOST_MISTAKES) this.mistakes.firstChild?.remove();
    }

    update(this.root, { hidden: false });
    update(this.say, { hidden: this.sayLeftS <= 0 });
    update(this.refusal, { hidden: this.refusalLeftS <= 0 });
    update(this.banner, {
      className: room.paused ? "paused" : room.phase,
      textContent: bannerOf(room),
    });
    this.party.frame(moment);
    this.clock.frame(moment);
    this.hotbar?.frame(moment, autopilot, this.context.devices.usingPad);
    this.offer?.frame(room);
  }
}

function bannerOf({ paused, phase, starts, time }: Room): string {
  if (paused) return "Paused";
  if (phase === "countdown") return `${Math.max(Math.ceil(starts - time - 0.01), 1)}`;
  return { lobby: "", fight: "", cleared: "Cleared", wiped: "Wiped" }[phase];
}
