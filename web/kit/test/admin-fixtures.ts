import type { PlayerState, RoomState, ServerState } from "@tickhost/sdk";

export const player = (seat: number, name: string): PlayerState => ({
  seat,
  name,
  lane: "ws",
  rtt_ms: null,
  input_loss: 0,
  snapshot_loss: null,
  late_inputs: 0,
  snapshot_bytes: 0,
});

export const room = (id: string, fields: Partial<RoomState> = {}): RoomState => ({
  id,
  game: "city",
  level: "main-town",
  mode: "snapshots",
  private: false,
  tokens_only: false,
  epoch: 0,
  tick_hz: 60,
  skipped_ticks: 0,
  steps: 0,
  step_total_us: 0,
  step_us: { mean: 0, p99: 0, max: 0 },
  players: 0,
  seats: 8,
  seats_taken: 0,
  spectators: 0,
  recording: null,
  failure: null,
  clients: [],
  ...fields,
});

export const server = (fields: Partial<ServerState> = {}): ServerState => ({
  server_id: "one",
  version: "0.1.0",
  ok: true,
  uptime_ms: 1000,
  draining: false,
  admission: "open",
  capacity: 128,
  default_room: true,
  bytes: {},
  rooms: [],
  ...fields,
});
