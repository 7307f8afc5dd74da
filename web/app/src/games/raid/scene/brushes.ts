import type { Signs } from "../hud/signs";
import type { Decals } from "./decals";
import type { Links } from "./links";

/** What a frame is drawn with. Nothing that they draw outlasts the frame. */
export interface Brushes {
  decals: Decals;
  links: Links;
  signs: Signs;
}
