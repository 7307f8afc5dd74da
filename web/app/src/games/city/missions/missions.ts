import type { Vector3 } from "three";
import type { GameContext } from "../../game";
import type { Swatch } from "../../shared/palette";
import type { Toasts } from "../hud/toasts";
import type { Sound } from "../sound/bangs";
import type { City, CityMessage, Ending, Entities, Player, Task } from "../types";
import { Announcer } from "./announcer";
import { Beacons } from "./beacons";
import { Book } from "./book";
import { Handset, photoText } from "./handset";
import { Pointers } from "./pointers";
import { progressOf, tasksOf } from "./tasks";
import { seatSwatches, type Team, teamsOf } from "./teams";
import { Tracker } from "./tracker";
import { verdictOf } from "./verdict";
import { Watching } from "./watching";
import { type Waypoint, waypointsOf } from "./waypoints";

const WATCH_NEXT = ["KeyE", "KeyF", "PadY"];

/** What missions add to the minimap and the name tags. */
export interface Guidance {
  waypoints: readonly Waypoint[];
  /** Each seat's team colour, in a mission with more than one team. */
  sides: ReadonlyMap<number, Swatch>;
}

/** Everything that the page shows of missions. */
export class Missions {
  readonly tracker: Tracker;
  private readonly book: Book;
  private readonly announcer: Announcer;
  private readonly beacons: Beacons;
  private readonly pointers: Pointers;
  private readonly watching: Watching;
  private readonly handset: Handset;
  private isWatching = false;
  /** An ending between teams, until the run's result says who has won. */
  private undecided: Ending | undefined;
  /** The mission of the last frame, and the objectives of it that were met. */
  private last = { mission: 0, stage: 0, met: 0 };

  constructor(
    private readonly context: GameContext<City>,
    private readonly toasts: Toasts,
    private readonly cue: (sound: Sound) => void,
  ) {
    const { source, stage, overlay, signal } = context;
    this.book = new Book(source.scene);
    this.tracker = new Tracker(source.names);
    this.announcer = new Announcer(overlay);
    this.beacons = new Beacons(stage.scene);
    this.pointers = new Pointers(overlay, stage.camera);
    const flash = () => this.announcer.showFlash();
    this.handset = new Handset(context, this.book, { toasts, cue, flash });
    this.watching = new Watching(overlay, () => this.handset.send("watch_next"));
    source.controls?.on("message", ({ message }) => this.hear(message), signal);
    source.controls?.on("run", () => this.undecided && this.conclude(this.undecided), signal);
  }

  get phoneButton(): HTMLElement {
    return this.handset.phone.button;
  }

  get phoneOpen(): boolean {
    return this.handset.phone.isOpen;
  }

  /** Says whether the press was for the phone, or is that of a player who only watches. */
  press(code: string): boolean {
    if (!this.isWatching) return this.handset.press(code);
    if (WATCH_NEXT.includes(code)) this.handset.send("watch_next");
    return true;
  }

  /**
   * Call after the camera has moved. `followed` is the player whom it follows, `from` is where
   * distances are measured from, and `panelOpen` puts the phone away.
   */
  frame(
    entities: Entities,
    followed: Player | undefined,
    from: Vector3,
    panelOpen: boolean,
  ): Guidance {
    const { source, stage } = this.context;
    const tasks = tasksOf(entities);
    const task = tasks.find((it) => it.seat === source.seat);
    const teams = teamsOf(task?.mission ?? 0, tasks, this.book);
    this.tracker.show(progressOf(task, this.book), teams, source.seat);
    const isOwn = !!followed && followed.seat === source.seat;
    const count = this.announcer.show(task?.countdown_s ?? 0, isOwn && followed.held);
    if (source.controls) {
      if (count !== undefined) this.cue(count ? "count" : "go");
      this.notice(task);
      this.handset.show(task, isOwn && !panelOpen);
      this.showWatched(isOwn ? undefined : followed, teams, entities);
    }

    // A replay has everybody's markers, and they do not say whose they are.
    const isMixed = source.review && tasks.some((it) => it.mission && it !== task);
    const waypoints = isMixed ? [] : waypointsOf(entities);
    const sides = seatSwatches(teams);
    this.beacons.draw(waypoints, entities, sides, stage.camera.position);
    this.pointers.draw(waypoints, from);
    return { waypoints, sides };
  }

  private showWatched(watched: Player | undefined, teams: Team[], entities: Entities): void {
    const { source, devices } = this.context;
    this.isWatching = !!watched;
    if (!watched) return this.watching.show(undefined, false, false);
    const own = teams.find(({ members }) => members.some((it) => it.seat === source.seat));
    const mates = own?.members.filter((it) => !it.out).length ?? 0;
    // With no teammate left, the host offers everybody.
    const choices = mates || [...entities.values()].filter((it) => it.kind === "player").length;
    const name = source.names.get(watched.seat) ?? `Player ${watched.seat + 1}`;
    this.watching.show(name, choices > 1, devices.usingPad);
  }

  /** Chimes for progress, and clears the last ending for a new mission. */
  private notice(task: Task | undefined): void {
    const { mission = 0, stage = 0, met = 0 } = task ?? {};
    const { last } = this;
    this.last = { mission, stage, met };
    if (mission && !last.mission) this.announcer.hideEnding();
    if (stage && last.stage && (stage !== last.stage || met & ~last.met)) this.cue("progress");
  }

  private hear({ notice, photo, ending }: CityMessage): void {
    if (typeof notice === "string") {
      this.toasts.add(notice);
      this.handset.inbox.addNotice(notice);
    }
    if (photo) this.toasts.add(photoText(photo.subjects));
    if (ending) this.conclude(ending);
  }

  private conclude(ending: Ending): void {
    const { name, teams } = this.book.mission(ending.mission);
    const run = this.context.source.controls?.run;
    const isVersus = teams.length > 1;
    this.undecided = isVersus && run && !run.result ? ending : undefined;
    if (this.undecided) return;
    const verdict = verdictOf(ending.won, isVersus, run?.result);
    this.announcer.showEnding(ending, name, verdict);
    this.handset.inbox.addNotice(`${name}: ${verdict.text.toLowerCase()}. ${ending.reason}`.trim());
    this.cue(ending.won ? "won" : "lost");
  }
}
