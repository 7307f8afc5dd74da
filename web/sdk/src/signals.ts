/** What a server with `--debug-commands` does on request. */
export type DebugCommand = "cut_lane" | "reset_level";

/** A text frame for the server. */
export type ClientSignal =
  { type: "rtc"; sdp: string } | { type: "ws" } | { type: "debug"; command: DebugCommand };

/** A text frame from the server. */
export type ServerSignal =
  { type: "rtc"; sdp: string } | { type: "ws"; reason: string } | { type: "notice"; text: string };

/** Gives nothing for a frame that this version does not know. */
export function parseSignal(frame: string): ServerSignal | undefined {
  let fields: Record<string, unknown>;
  try {
    fields = Object(JSON.parse(frame));
  } catch {
    return undefined;
  }
  const { type, sdp, reason, text } = fields;
  if (type === "rtc" && typeof sdp === "string") return { type, sdp };
  if (type === "ws") return { type, reason: typeof reason === "string" ? reason : "" };
  if (type === "notice" && typeof text === "string") return { type, text };
  return undefined;
}
