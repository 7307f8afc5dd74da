import type { Quality } from "@tickhost/kit/page";
import type { Lane, Link } from "@tickhost/sdk";
import { type Place, placeIn } from "./places";

/** The most trouble that the page will simulate. */
export const WORST_LINK: Link = { rttMs: 500, jitterMs: 100, loss: 0.5 };

export interface Options {
  quality: Quality;
  link: Link;
  /** The best lane to try. */
  lane: Lane;
  place: Place;
}

/** Reads a query such as `?room=ID&quality=low&rtt=150&jitter=20&loss=0.1`. */
export function parseOptions(query: string): Options {
  const params = new URLSearchParams(query);
  const amount = (name: string, most: number) =>
    Math.min(Math.max(Number(params.get(name)) || 0, 0), most);
  return {
    quality: params.get("quality") === "low" ? "low" : "high",
    lane: params.get("lane") === "ws" ? "ws" : "rtc",
    place: placeIn(params),
    link: {
      rttMs: amount("rtt", WORST_LINK.rttMs),
      jitterMs: amount("jitter", WORST_LINK.jitterMs),
      loss: amount("loss", WORST_LINK.loss),
    },
  };
}
