import { isPlayable, type Recording, Replay } from "@tickhost/sdk";
import { gameSchema, Playback } from "tickhost-wasm";
import { GAMES } from "../games";
import { type Drawn, exposeProbe } from "../probe";
import type { Showing } from "../theatre";
import { duration } from "../ui/format";
import { showGame, showLoading, showUnplayable } from "../ui/screens";
import { watch } from "../watch/watch";
import { Bookmarks } from "./bookmarks";
import { commandsOf, REPLAY_HELP, SHORTCUTS } from "./commands";
import { MarkList } from "./mark-list";
import { type Mark, markBeside, marksOf, without } from "./marks";
import { Scrubber } from "./scrubber";
import { type Origin, Sharing } from "./sharing";
import { Transport } from "./transport";

const PAGE_HELP = [{ action: "Events and bookmarks", keys: ["L"] }];

/** Plays a recording. One from a server has an `origin`. Rejects if it cannot be played. */
export async function review(
  showing: Showing,
  recording: Recording,
  origin?: Origin,
): Promise<void> {
  const { stage, signal } = showing;
  showLoading("Opening the recording…");
  const replay = await Replay.open(recording, { Playback, gameSchema });
  if (signal.aborted) return replay.close();
  signal.addEventListener("abort", () => replay.close());
  if (!isPlayable(replay.manifest)) throw new Error(replay.manifest.reason ?? "It is damaged.");

  const { tick, seat } = origin?.place ?? {};
  if (seat !== undefined) replay.follow(seat);
  if (tick === undefined) replay.play();
  else replay.seek(tick);

  const frame = startViewer(showing, replay, origin);
  const drawn: Drawn = { frames: 0, entities: new Map() };
  exposeProbe(drawn, replay);
  const stop = new AbortController();
  signal.addEventListener("abort", () => stop.abort());
  stage.animate((dtS) => {
    try {
      drawn.entities = frame(dtS);
      drawn.tick = replay.shownTick;
      if (drawn.frames++ === 0) showGame("playing");
    } catch (error) {
      stop.abort();
      showUnplayable(error);
    }
  }, stop.signal);
}

/** Puts the viewer's parts together, and gives what runs them in each frame. */
function startViewer(showing: Showing, replay: Replay, origin: Origin | undefined) {
  const watching = watch(showing, replay, {
    badge: "Replay",
    help: [REPLAY_HELP],
    pageHelp: PAGE_HELP,
  });
  const { devices, sidebar, inspector, cameras } = watching;
  const bookmarks = new Bookmarks(replay.manifest);
  const addBookmark = (label: string) => {
    const tick = Math.floor(replay.tick);
    bookmarks.add(tick, label || `Tick ${tick}`);
  };
  const jump = ({ tick, entity }: Mark) => {
    replay.jumpTo({ view_tick: tick });
    if (entity !== 0) inspector.select(entity);
  };
  const list = new MarkList({
    jump,
    addBookmark,
    removeBookmark: (tick) => bookmarks.remove(tick),
    timeOf: (tick) => duration((tick - replay.manifest.first_tick) / replay.tickHz),
  });
  sidebar.add("Events", list.panel);

  const commands = commandsOf(replay, {
    toMark(direction) {
      const mark = markBeside(list.shown, replay.tick, direction);
      if (mark) jump(mark);
    },
    bookmark: () => addBookmark(""),
    toggleList: () => sidebar.toggle(list.panel),
  });
  devices.onPress((code) => {
    const name = SHORTCUTS[code];
    if (name) commands[name]();
  });

  const scrubber = new Scrubber((tick) => replay.seek(tick), jump);
  const sharing = origin && new Sharing(replay, origin, () => cameras.seat);
  const transport = new Transport(replay, commands, scrubber.root, sharing?.tools ?? []);
  showing.overlay.append(transport.bar);

  let listed: unknown[] = [];
  return (dtS: number) => {
    // A held slider holds the playhead.
    const entities = watching.frame(dtS, scrubber.held ? 0 : dtS);
    const { timeline } = replay;
    if (listed[0] !== timeline || listed[1] !== bookmarks.all) {
      listed = [timeline, bookmarks.all];
      const game = GAMES.get(replay.game);
      const worthy = without(timeline, game?.quiet ?? []);
      list.show(marksOf(worthy.notes, bookmarks.all, game?.describe), worthy);
    }
    list.frame(replay.tick);
    scrubber.frame(replay.tick, replay.range, list.shown);
    transport.frame();
    sharing?.frame();
    return entities;
  };
}
