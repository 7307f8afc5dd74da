import type { Manifest } from "@tickhost/sdk";

export interface Bookmark {
  tick: number;
  label: string;
}

type Store = Pick<Storage, "getItem" | "setItem" | "removeItem">;

/** The user's own bookmarks in one recording, at most one to a tick. They stay in this browser. */
export class Bookmarks {
  /** It is another array after each change. */
  all: readonly Bookmark[] = [];
  private readonly key: string;
  /** Whether storage has failed, so that they last for this page only. */
  private unsaved = false;

  constructor(
    {
      id,
      room,
      started_ms,
      first_tick,
    }: Pick<Manifest, "id" | "room" | "started_ms" | "first_tick">,
    private readonly store: () => Store = () => localStorage,
  ) {
    // A room's recording is the same one after it has been downloaded and renamed.
    const identity = room === null || started_ms === null ? id : room;
    this.key = `tickhost.bookmarks.${identity}.${started_ms}.${first_tick}`;
    this.all = this.stored();
  }

  add(tick: number, label: string): void {
    this.keep([...this.without(tick), { tick, label }]);
  }

  remove(tick: number): void {
    this.keep(this.without(tick));
  }

  /** Reads them again, since another tab may have changed them. */
  private without(tick: number): Bookmark[] {
    return (this.unsaved ? this.all : this.stored()).filter((it) => it.tick !== tick);
  }

  private stored(): Bookmark[] {
    try {
      const items: Partial<Bookmark>[] = JSON.parse(this.store().getItem(this.key) ?? "[]");
      return items.filter(
        (it): it is Bookmark => Number.isFinite(it?.tick) && typeof it.label === "string",
      );
    } catch {
      return [];
    }
  }

  private keep(all: Bookmark[]): void {
    this.all = all;
    try {
      if (all.length > 0) this.store().setItem(this.key, JSON.stringify(all));
      else this.store().removeItem(this.key);
    } catch {
      this.unsaved = true;
    }
  }
}
