import { availableParallelism, cpus } from "node:os";

export const MACHINE = `${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}`;
