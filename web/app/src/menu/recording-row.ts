import type { Summary } from "@tickhost/sdk";
import { button, element } from "../ui/dom";
import { sentence } from "../ui/endings";
import { duration, fileSize } from "../ui/format";

const MOST_NAMES = 3;
const SAID_BY_TAG = /^it is damaged: /;
const STATUS_TAGS: Partial<Record<string, string>> = {
  live: "Live",
  truncated: "Cut short",
  damaged: "Damaged",
  newer: "Newer format",
  unversioned: "Unknown format",
};

/** One recording in the list. Without `open` it has no button. */
export function recordingRow(summary: Summary, open: (() => void) | undefined): HTMLElement {
  const { id, status, reason, panic, access = "public" } = summary;
  const tags = [STATUS_TAGS[status], panic && "Panicked", access !== "public" && "Private"]
    .filter((tag) => typeof tag === "string")
    .map((tag) => element("span", { className: tag === "Live" ? "live" : "tag" }, tag));
  const title = element("b", { title: id }, summary.level_name ?? id);
  const problems = [reason?.replace(SAID_BY_TAG, ""), panic].flatMap((text) =>
    text ? [element("small", { className: "problem" }, sentence(text))] : [],
  );
  const row = element(
    "li",
    {},
    element(
      "div",
      {},
      element("div", { className: "title" }, title, ...tags),
      element("small", {}, factsOf(summary).join(" · ")),
      ...problems,
    ),
  );
  row.dataset.id = id;
  if (open) row.append(button({}, "Watch", open));
  return row;
}

function factsOf(summary: Summary): string[] {
  const { started_ms, first_tick = 0, last_tick = 0, tick_hz, players = [], level_name } = summary;
  const others = players.length - MOST_NAMES;
  const when = { dateStyle: "medium", timeStyle: "short" } as const;
  return [
    started_ms ? new Date(started_ms).toLocaleString(undefined, when) : level_name && summary.id,
    tick_hz && duration((last_tick - first_tick) / tick_hz),
    fileSize(summary.bytes),
    players.slice(0, MOST_NAMES).join(", ") + (others > 0 ? ` +${others}` : ""),
  ].filter((fact): fact is string => Boolean(fact));
}
