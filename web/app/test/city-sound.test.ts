import { PerspectiveCamera } from "three";
import { afterEach, expect, test, vi } from "vitest";
import { type ShapeName, SHAPES } from "../src/games/city/shapes";
import { engineOf, revsOf } from "../src/games/city/sound/engine-notes";
import { doppler, hear, loudest } from "../src/games/city/sound/hearing";
import { Speaker } from "../src/games/city/sound/speaker";
import type { Vehicle } from "../src/games/city/types";
import { vehicle } from "./city-fixtures";

/** At the origin, looking along -Z. */
const camera = new PerspectiveCamera();

afterEach(() => vi.unstubAllGlobals());

test("a sound comes from its side, and fades to nothing at its range", () => {
  expect(hear(camera, [20, 0, 0], 100).pan).toBeGreaterThan(0.8);
  expect(hear(camera, [-20, 0, 0], 100).pan).toBeLessThan(-0.8);
  expect(hear(camera, [0, 0, 0], 100)).toEqual({ gain: 1, pan: 0, distance: 0 });
  const gains = [5, 20, 60, 100, 500].map((far) => hear(camera, [0, 0, far], 100).gain);
  expect(gains).toEqual(gains.toSorted((a, b) => b - a));
  expect(gains.map((gain) => gain > 0)).toEqual([true, true, true, false, false]);
});

test("only the nearest few within range are heard", () => {
  const cars = [50, 10, 300, 30].map((x) => vehicle({ id: x, pos: [x, 0, 0] }));
  const ids = (most: number) => loudest(camera, cars, 100, most).map(({ source }) => source.id);
  expect([ids(2), ids(9)]).toEqual([
    [10, 30],
    [10, 30, 50],
  ]);
});

test("what comes nearer sounds higher, but a jump of the camera is no shriek", () => {
  expect(doppler(-30)).toBeGreaterThan(1.05);
  expect(doppler(30)).toBeLessThan(0.95);
  expect(doppler(-343)).toBeLessThan(1.3);
});

test("an engine climbs from idle through each of its gears to its top speed", () => {
  for (const name of Object.keys(SHAPES).filter((it) => it !== "trailer")) {
    const top = SHAPES[name as ShapeName].top_speed_km_h / 3.6;
    const at = (share: number) => vehicle({ class: name as never, vel: [0, 0, top * share] });
    const engine = engineOf(at(0))!;
    const revs = Array.from({ length: 201 }, (_, step) => revsOf(at(step / 200), engine));
    expect([revs[0], revs[200]], name).toEqual([0, expect.closeTo(1)]);
    const shifts = revs.filter((it, step) => it < (revs[step - 1] ?? 0));
    expect(shifts, name).toHaveLength(engine.gears - 1);
  }
  expect(engineOf(vehicle({ class: "rig", towed_by: 1 }))).toBeUndefined();
});

const floored = (fields: Partial<Vehicle>) =>
  revsOf(vehicle({ throttle: 1, ...fields }), engineOf(vehicle())!);

test("an engine races when its wheels spin or leave the ground", () => {
  expect(floored({})).toBeLessThan(0.3);
  expect(Math.min(floored({ wheelspin: true }), floored({ airborne: true }))).toBeGreaterThan(0.8);
});

/** As much of a browser as a speaker uses. */
function browser(localStorage: Partial<Storage>) {
  const [window, document] = [
    new EventTarget(),
    Object.assign(new EventTarget(), { hidden: false }),
  ];
  const userActivation = { hasBeenActive: false };
  const contexts: { state: string }[] = [];
  class Node {
    connect = (to: unknown) => to;
  }
  class AudioContext {
    state = "suspended";
    sampleRate = 8;
    constructor() {
      contexts.push(this);
    }
    createBuffer = () => ({ getChannelData: () => [] });
    resume = async () => (this.state = "running");
    suspend = async () => (this.state = "suspended");
    close = async () => (this.state = "closed");
  }
  const globals = {
    AudioContext,
    GainNode: Node,
    DynamicsCompressorNode: Node,
    addEventListener: window.addEventListener.bind(window),
    navigator: { userActivation },
    document,
    localStorage,
  };
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  const press = (code: string, fields = {}) => {
    userActivation.hasBeenActive = true;
    window.dispatchEvent(Object.assign(new Event("keydown"), { code, ...fields }));
  };
  const hide = (hidden: boolean) =>
    Object.assign(document, { hidden }).dispatchEvent(new Event("visibilitychange"));
  return { press, hide, states: () => contexts.map(({ state }) => state) };
}

test("sound waits for a gesture, rests in a hidden tab, and ends with its view", () => {
  const { press, hide, states } = browser({ getItem: () => null });
  const view = new AbortController();
  const speaker = new Speaker(view.signal);
  expect([states(), speaker.output]).toEqual([[], undefined]);
  press("KeyW");
  expect(speaker.output).toBeDefined();
  hide(true);
  expect(states()).toEqual(["suspended"]);
  hide(false);
  expect(states()).toEqual(["running"]);
  view.abort();
  press("KeyW");
  expect([states(), speaker.output]).toEqual([["closed"], undefined]);
});

test("K mutes even with no storage, but not as a repeat or a browser's shortcut", () => {
  const { press, states } = browser({});
  const speaker = new Speaker(new AbortController().signal);
  press("KeyK", { ctrlKey: true });
  press("KeyK", { repeat: true });
  expect(states()).toEqual(["running"]);
  press("KeyK");
  press("KeyW");
  expect([states(), speaker.output]).toEqual([["suspended"], undefined]);
});
