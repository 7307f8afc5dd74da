import type { Link } from "@tickhost/sdk";

export type Quality = "low" | "high";

/** The most trouble that the page will simulate. */
export const WORST_LINK: Link = { rttMs: 500, jitterMs: 100, loss: 0.5 };

export interface Options {
  quality: Quality;
  link: Link;
}

/** Reads a query such as `?quality=low&rtt=150&jitter=20&loss=0.1`. */
export function parseOptions(query: string): Options {
  const params = new URLSearchParams(query);
  const amount = (name: string, most: number) =>
    Math.min(Math.max(Number(params.get(name)) || 0, 0), most);
  return {
    quality: params.get("quality") === "low" ? "low" : "high",
    link: {
      rttMs: amount("rtt", WORST_LINK.rttMs),
      jitterMs: amount("jitter", WORST_LINK.jitterMs),
      loss: amount("loss", WORST_LINK.loss),
    },
  };
}
