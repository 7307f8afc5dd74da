export type { FindPlayer } from "./bubbles";
export { SOCIAL_HELP } from "./keys";
export { Social } from "./social";
