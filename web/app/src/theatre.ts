import { type Quality, Stage } from "@tickhost/kit/page";
import { byId, element } from "./ui/dom";
import { showNoWebGl } from "./ui/screens";

/** The page's means for showing one room or one recording. */
export interface Showing {
  stage: Stage;
  /** The layer over the picture, for the page's own panels. */
  overlay: HTMLElement;
  /** The part of it for a game's HUD. */
  gameLayer: HTMLElement;
  /** Aborts when something else is shown. */
  signal: AbortSignal;
  openMenu(): void;
  /** Goes on with an empty stage and overlay. It gives nothing if WebGL is gone. */
  renew(): Showing | undefined;
}

/** Shows one thing at a time. Only a file from disk follows another without a new page. */
export class Theatre {
  private current = new AbortController();
  private stage: Stage | undefined;

  constructor(
    private readonly quality: Quality,
    private readonly openMenu: () => void,
  ) {}

  /** Ends what is shown. Without WebGL it tells the user so, and gives nothing. */
  open(): Showing | undefined {
    this.current.abort();
    this.current = new AbortController();
    return this.renew();
  }

  private renew(): Showing | undefined {
    this.stage?.close();
    const stage = (this.stage = Stage.open(byId<HTMLCanvasElement>("view"), this.quality));
    if (!stage) return void showNoWebGl();
    const [overlay, gameLayer] = [byId("overlay"), element("div", { id: "game-layer" })];
    overlay.replaceChildren(gameLayer);
    const { signal } = this.current;
    return {
      stage,
      overlay,
      gameLayer,
      signal,
      openMenu: this.openMenu,
      renew: () => this.renew(),
    };
  }
}
