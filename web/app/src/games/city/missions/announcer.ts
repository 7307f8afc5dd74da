import { element, setText } from "../../../ui/dom";
import { refill, update } from "../../../ui/patch";
import { dollars } from "../items/stacks";
import type { Ending } from "../types";
import type { Verdict } from "./verdict";
import "./announcer.css";

const GO_MS = 1000;
const ENDING_MS = 8000;

/** What has the middle of the screen: a countdown, the wait for a start, the ending and a flash. */
export class Announcer {
  private readonly countdown = element("b", { id: "race-countdown", role: "timer", hidden: true });
  private readonly ending = element("div", { id: "mission-ending", role: "status", hidden: true });
  private readonly held = element("p", { id: "held", hidden: true }, "Held until the start");
  private readonly flash = element("div", { id: "photo-flash" });
  private counted = 0;
  private goUntil = 0;
  private endingUntil = 0;

  constructor(overlay: HTMLElement) {
    const { countdown, ending, held, flash } = this;
    overlay.append(element("div", { id: "announcer" }, ending, countdown, held), flash);
  }

  /** Call each frame. Gives the number that a countdown has just come to, which is 0 for "Go". */
  show(countdownS: number, isHeld: boolean): number | undefined {
    const [now, hasChanged] = [performance.now(), countdownS !== this.counted];
    if (hasChanged && countdownS === 0) this.goUntil = now + GO_MS;
    this.counted = countdownS;
    update(this.countdown, { hidden: countdownS === 0 && now > this.goUntil });
    setText(this.countdown, `${countdownS || "Go!"}`);
    update(this.held, { hidden: !isHeld });
    update(this.ending, { hidden: now > this.endingUntil });
    return hasChanged ? countdownS : undefined;
  }

  showEnding(ending: Ending, name: string, verdict: Verdict): void {
    const { reward, reason } = ending;
    // A countdown that is cut short has no "Go".
    [this.counted, this.endingUntil] = [0, performance.now() + ENDING_MS];
    this.ending.className = verdict.tone;
    refill(this.ending, [ending, verdict], () => [
      element("small", {}, name),
      element("h1", {}, verdict.text),
      element("p", { hidden: !reason }, reason),
      element("b", { id: "reward", hidden: !reward }, `+${dollars(reward)}`),
    ]);
  }

  hideEnding(): void {
    this.endingUntil = 0;
  }

  showFlash(): void {
    const opacity = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0.2 : 0.85;
    this.flash.animate([{ opacity }, { opacity: 0 }], { duration: 400, easing: "ease-out" });
  }
}
