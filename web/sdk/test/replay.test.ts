import { expect, test } from "vitest";
import { type Frame, LobbyError } from "../src";
import { scriptedReplay } from "./fake-recording";

const eventTicks = (frames: Frame[]) => frames.flatMap(({ events }) => events.map((it) => it.tick));
const tens = (from: number, to: number) =>
  Array.from({ length: (to - from) / 10 + 1 }, (_, index) => from + index * 10);

test("it plays to the end with no stall, each segment and each event once", async () => {
  const { replay, file, draw } = await scriptedReplay();
  await draw(2);
  replay.play();
  const frames = await draw(200);
  expect(frames.map(({ tick }) => tick)).toEqual(frames.map((_, at) => 1002.5 + at * 2.5));
  expect(eventTicks(frames)).toEqual(tens(1010, 1500));
  await draw(3);
  // The last request finds that the manifest's final tick has no sample.
  expect(file.requests).toEqual([998, 1100, 1200, 1300, 1400, 1500]);
  expect([replay.tick, replay.state.playing]).toEqual([1500, false]);

  replay.play();
  expect([replay.tick, replay.state.playing]).toEqual([1000, true]);
});

test("slow play passes through every tick around a boundary", async () => {
  const { replay, draw } = await scriptedReplay();
  replay.seek(1097);
  await draw(3);
  replay.play();
  const frames = await draw(10, 0.05);
  expect(frames.map(({ tick }) => tick)).toEqual(frames.map((_, at) => 1097.5 + at / 2));
});

test("speed scales the game's time, within bounds, and a pause stops it", async () => {
  const { replay, draw } = await scriptedReplay();
  await draw(2);
  replay.play();
  replay.setSpeed(100);
  expect(await draw(1)).toMatchObject([{ tick: 1020, gameDtS: 2 }]);
  replay.setSpeed(0);
  expect(await draw(1, 2)).toMatchObject([{ tick: 1025, gameDtS: 0.5 }]);
  replay.pause();
  expect(await draw(1)).toMatchObject([{ tick: 1025, gameDtS: 0 }]);
});

test("a jump holds the scene until it has loaded, then cuts, with no events", async () => {
  const { replay, file, draw } = await scriptedReplay();
  await draw(3);
  replay.play();
  file.requests.length = 0;
  replay.jumpTo({ view_tick: 1350 });
  const frames = await draw(3);
  expect(frames.map(({ tick, cut }) => [tick, cut])).toEqual([
    [1000, false],
    [1350, true],
    [1350, false],
  ]);
  expect(eventTicks(frames)).toEqual([]);
  expect(file.requests).toEqual([1350, 1400]);
});

test("a drag asks for one segment at a time", async () => {
  const { replay, file, draw } = await scriptedReplay();
  for (const tick of [1050, 1150, 1250, 1450]) {
    replay.seek(tick);
    replay.draw(0);
  }
  await draw(3);
  expect([file.requests.slice(0, 2), replay.shownTick]).toEqual([[1050, 1450], 1450]);
});

test("steps go by samples, across segments, and stop at the ends", async () => {
  const { replay, draw } = await scriptedReplay();
  const after = async (tick: number, ...steps: (1 | -1)[]) => {
    replay.seek(tick);
    for (const step of steps) replay.step(step);
    await draw(8);
    return replay.shownTick;
  };
  expect(await after(1302, -1, -1, -1)).toBe(1296);
  expect(await after(1098.5, 1, 1)).toBe(1102);
  expect(await after(1002, -1, -1, -1)).toBe(1000);
  expect(await after(1498, 1, 1, 1)).toBe(1500);
  replay.step(-1);
  expect(await draw(1)).toMatchObject([{ tick: 1498, cut: true }]);
});

test.each([new LobbyError(422, "unreadable", "Bad sum."), new Error("Bad sum.")])(
  "play passes over a damaged segment, and says why",
  async (fault) => {
    const { replay, file, draw } = await scriptedReplay();
    file.faults.set(1100, fault);
    replay.seek(1095);
    replay.play();
    const ticks = (await draw(40)).map(({ tick }) => tick ?? 0);
    expect(ticks.find((tick) => tick > 1100)).toBe(1200);
    expect(ticks.at(-1)).toBeGreaterThan(1210);
    expect(replay.state.problem).toBe("Bad sum.");
    await draw(30);
    expect(replay.state.problem).toBeUndefined();

    replay.jumpTo({ view_tick: 1150 });
    file.requests.length = 0;
    await draw(20);
    expect([file.requests, replay.state.problem]).toEqual([[1150], "Bad sum."]);
    replay.seek(1050);
    await draw(3);
    expect([replay.shownTick, replay.state.problem]).toEqual([1050, undefined]);
  },
);

test("a request that fails is tried again, and nothing is skipped", async () => {
  const { replay, file, draw } = await scriptedReplay();
  file.faults.set(1100, new LobbyError(0, "", "No answer."));
  replay.seek(1090);
  replay.play();
  await draw(24);
  expect(replay.state).toMatchObject({ problem: "No answer.", waiting: true, tick: 1100 });
  expect(file.requests.length).toBeLessThan(6);
  file.faults.clear();
  expect(eventTicks(await draw(16))[0]).toBe(1110);
  expect(replay.state.problem).toBeUndefined();
});

test("a live recording waits at its end, and plays on as it grows", async () => {
  const { replay, file, draw } = await scriptedReplay("live");
  file.last = 1440;
  replay.seek(1430);
  replay.play();
  await draw(30);
  expect([replay.shownTick, replay.state.playing]).toEqual([1440, true]);

  Object.assign(file, { last: 1520, status: "complete" });
  file.notes.push({ type: "bookmark" }, { type: "from a later release" });
  expect(eventTicks(await draw(60))).toEqual(tens(1450, 1520));
  expect([replay.shownTick, replay.state.playing]).toEqual([1520, false]);
  expect(replay.notes).toEqual([{ type: "bookmark" }]);
});

test("a live recording is asked only for what is new, even far from its end", async () => {
  const { replay, file, draw } = await scriptedReplay("live");
  file.notes.push({ type: "bookmark", tick: 1010 });
  await draw(10);
  const first = replay.notes;
  file.last = 1510;
  await draw(10);
  expect(replay.notes).toBe(first);

  file.last = 1520;
  file.notes.push({ type: "joined", tick: 1515 });
  await draw(10);
  expect(replay.notes.map(({ tick }) => tick)).toEqual([1010, 1515]);
  expect([file.manifests, file.afters]).toEqual([1, [undefined, 1010, 1010]]);
});

test("a flood of one sort of note is thinned as it grows, and a rare sort is not", async () => {
  const { replay, file, draw } = await scriptedReplay("live");
  for (let round = 0; round < 8; round++) {
    const ticks = Array.from({ length: 700 }, () => ++file.last);
    file.notes.push(...ticks.map((tick) => ({ type: "event", tick, event: { damage: {} } })));
    file.notes.push({ type: "event", tick: ++file.last, event: "death" });
    await draw(10);
  }
  const deaths = replay.notes.filter((note) => note.type === "event" && note.event === "death");
  expect([deaths.length, replay.timeline.thinned]).toEqual([8, ["damage"]]);
  expect(replay.notes.length).toBeLessThanOrEqual(1008);
});

test("the wanted seat is followed while it is taken", async () => {
  const { replay, draw } = await scriptedReplay();
  replay.follow(4);
  await draw(2);
  expect([replay.seat, replay.focus]).toEqual([1, 7]);
  replay.seek(1200);
  await draw(3);
  expect([replay.seat, replay.focus, replay.names.get(4)]).toEqual([4, 8, "Bo"]);
});

test("fields that a recording lacks are zero for the view, and absent from the inspector", async () => {
  const fields = [
    { name: "x", type: "vector" },
    { name: "rot", type: "rotation" },
    { name: "mood", type: "choice", options: ["calm", "cross"] },
  ];
  const { replay, draw } = await scriptedReplay("complete", [{ name: "dot", fields }]);
  const [, frame] = await draw(2);
  const zeros = { x: [0, 0, 0], rot: [0, 0, 0, 1], mood: "calm" };
  expect(frame?.entities.get(7)).toEqual({ id: 7, kind: "dot", ...zeros });
  expect(replay.inspect(7)).toEqual([{ field: { name: "x", type: "number" }, value: 1000 }]);
});
