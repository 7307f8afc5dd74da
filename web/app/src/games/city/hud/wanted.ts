import { element } from "../../../ui/dom";
import { setShare, update } from "../../../ui/patch";
import { alarmOf } from "../clock";
import type { Entities, Player } from "../types";
import { MOST_STARS, readRecord, recordOf } from "./record";
import "./wanted.css";

/** How a player stands with the police and the guards. */
export class Wanted {
  private readonly eachStar = Array.from({ length: MOST_STARS }, () => element("i"));
  private readonly stars = element(
    "div",
    { id: "stars", role: "img", hidden: true },
    ...this.eachStar,
  );
  private readonly alarm = element("b", { id: "alarm", role: "alert", hidden: true }, "Alarm");
  private readonly cover = element("b", { id: "cover", hidden: true });
  private readonly tallies = element("small", { id: "tallies", hidden: true });
  private readonly arrest = element(
    "div",
    { id: "arrest", className: "panel", role: "progressbar", hidden: true },
    "Being arrested! Get away",
    element("i"),
  );
  /** All but the arrest, which has the middle of the screen. */
  readonly node = element(
    "div",
    { id: "wanted" },
    this.stars,
    this.alarm,
    this.cover,
    this.tallies,
  );

  constructor(overlay: HTMLElement) {
    overlay.append(this.arrest);
  }

  show(player: Player | undefined, entities: Entities): void {
    const record = recordOf(player, entities);
    const {
      stars = 0,
      evading,
      arrest = 0,
      cover,
      tallies = "",
    } = record ? readRecord(record) : {};
    update(this.stars, {
      hidden: stars === 0,
      className: evading ? "evading" : "",
      ariaLabel: `Wanted: ${stars} of ${MOST_STARS} stars`,
    });
    this.eachStar.forEach((star, index) => update(star, { className: index < stars ? "lit" : "" }));
    update(this.alarm, { hidden: !alarmOf(entities) });
    update(this.cover, {
      hidden: !cover,
      className: cover?.sort ?? "",
      textContent: cover?.text ?? "",
    });
    update(this.tallies, { hidden: !tallies, textContent: tallies });
    update(this.arrest, { hidden: arrest === 0, ariaValueNow: `${Math.round(arrest * 100)}` });
    setShare(this.arrest, arrest);
  }
}
