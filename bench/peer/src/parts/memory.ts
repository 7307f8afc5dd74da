// The memory for one more town room.

import { bars, targets } from "../report/bars.js";
import { figure, unit } from "../report/measure.js";
import { ask, type Part } from "./part.js";

const TARGET = { show: unit("MB"), better: "lower", reach: 5, aim: 2 } as const;

export const memory: Part<{ rooms: number; bytes_per_room: number }> = {
  measure: () => ask("memory"),

  report({ rooms, bytes_per_room }) {
    const [name, value] = ["Memory for one more town room", bytes_per_room / 1e6];
    return {
      measures: [{ name, value, ...TARGET }],
      details: `Up to ${rooms} rooms, each one more took ${figure(bytes_per_room)} bytes.`,
      failures: [],
      plots: { memory: bars(`${name}, MB (less is better)`, [["A room", value]], targets(TARGET)) },
    };
  },
};
