import { element } from "../../../ui/dom";
import { duration } from "../../../ui/format";
import type { Mistake } from "../mistakes";
import { ROLE_COLORS, roleOf } from "../party";
import { amount } from "../wording";
import { icon } from "./icons";
import { tinted } from "../../../ui/patch";

/** Fills a row with when, who and by what. */
export function showMistake<T extends HTMLElement>(row: T, mistake: Mistake): T {
  const { fatal, time_s, who, by, slot, damage } = mistake;
  row.classList.add("mistake", fatal ? "death" : "hit");
  row.title = `${who} ${fatal ? "died to" : "was hit by"} ${by}`;
  row.append(
    element("time", {}, duration(time_s)),
    icon(fatal ? "death" : "hit"),
    element("b", {}, who),
    element("span", {}, by),
    element("small", {}, fatal ? "died" : damage ? `−${amount(damage)}` : ""),
  );
  return tinted(row, ROLE_COLORS[roleOf(slot)]);
}
