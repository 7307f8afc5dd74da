import type { Line } from "./book";

/** Something that the phone keeps. */
export interface Entry {
  sort: "line" | "reply" | "notice";
  from: string;
  text: string;
}

const MOST = 60;

/** The end of `now` that `before` lacks. Both are windows on a list that only grows. */
export function freshOf(before: readonly number[], now: readonly number[]): number[] {
  for (let kept = Math.min(before.length, now.length); kept > 0; kept--) {
    if (before.slice(-kept).every((it, index) => it === now[index])) return now.slice(kept);
  }
  return [...now];
}

/** The conversation and the notices, which outlast their mission. */
export class Inbox {
  entries: Entry[] = [];
  unread = 0;
  private mission = 0;
  private lines: readonly number[] = [];

  /** Takes the task's mission and lines, and gives the lines that are new. */
  follow(mission: number, lines: readonly number[], script: readonly Line[]): Line[] {
    const fresh = freshOf(mission === this.mission ? this.lines : [], lines);
    [this.mission, this.lines] = [mission, [...lines]];
    const heard = fresh.flatMap((index) => script[index] ?? []);
    for (const { from, text } of heard) this.add({ sort: "line", from, text });
    this.unread += heard.length;
    return heard;
  }

  addReply(text: string): void {
    this.add({ sort: "reply", from: "", text });
  }

  /** One that comes again moves to the end, so that refusals do not push a door's code out. */
  addNotice(text: string): void {
    this.entries = this.entries.filter((it) => it.sort !== "notice" || it.text !== text);
    this.add({ sort: "notice", from: "", text });
  }

  private add(entry: Entry): void {
    this.entries = [...this.entries, entry].slice(-MOST);
  }
}
