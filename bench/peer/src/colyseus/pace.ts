/** After a longer stall than this many ticks, the rest are dropped. */
const CATCH_UP_TICKS = 15;

/**
 * Calls `tick` `hz` times a second, until the function that it returns is called. `setInterval`, on
 * which `Room.setFixedTimestep` rests, takes whole milliseconds, and so slips by up to a tick.
 */
export function pace(hz: number, tick: () => void): () => void {
  const tickMs = 1000 / hz;
  let dueMs = performance.now();
  const run = () => {
    dueMs = Math.max(dueMs, performance.now() - CATCH_UP_TICKS * tickMs) + tickMs;
    tick();
    timer = setTimeout(run, Math.max(1, Math.round(dueMs - performance.now())));
  };
  let timer = setTimeout(run);
  return () => clearTimeout(timer);
}
