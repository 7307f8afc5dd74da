import { element, setText } from "../../../ui/dom";
import type { HeldStatus } from "../moment";
import { timeLeft } from "../wording";
import { icon } from "./icons";
import { refill } from "../../../ui/patch";

/** Fills a row with statuses. Each has a tooltip, so a `brief` one can do with initials. */
export function showStatuses(row: HTMLElement, held: HeldStatus[], brief: boolean): void {
  const looks = held.map(({ status, stacks }) => [status.id, status.name, stacks]);
  refill(row, looks, () => held.map((it) => chip(it, brief)));
  row
    .querySelectorAll("time")
    .forEach((time, at) => setText(time, timeLeft(held[at]?.leftS ?? 0, "s")));
}

function chip({ status, stacks }: HeldStatus, brief: boolean): HTMLElement {
  const { name, description, good } = status;
  const words = name
    .split(/[\s_-]+/)
    .filter(Boolean)
    .map((word) => [...word]);
  const initials = words.length > 1 ? words.map(([first]) => first) : (words[0] ?? []);
  return element(
    "span",
    { className: good ? "status good" : "status" },
    icon(good ? "good" : "bad"),
    element(
      "b",
      {},
      brief ? initials.slice(0, 2).join("").toUpperCase() : name,
      stacks > 1 ? `×${stacks}` : "",
    ),
    element("time"),
    element("span", { role: "tooltip" }, element("b", {}, name), description),
  );
}
