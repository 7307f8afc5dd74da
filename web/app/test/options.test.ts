import { expect, test } from "vitest";
import { parseOptions, WORST_LINK } from "../src/options";

test("the query presets the room, the quality, the lane and the link", () => {
  expect(parseOptions("?quality=low&rtt=150&jitter=20&loss=0.1&lane=ws&room=a&token=b")).toEqual({
    quality: "low",
    lane: "ws",
    place: { room: "a", token: "b" },
    link: { rttMs: 150, jitterMs: 20, loss: 0.1 },
  });
});

test("nonsense is ignored or clamped", () => {
  expect(parseOptions("?quality=best&rtt=slow&jitter=-5&loss=10&lane=udp&room=")).toEqual({
    quality: "high",
    lane: "rtc",
    place: {},
    link: { rttMs: 0, jitterMs: 0, loss: WORST_LINK.loss },
  });
});
