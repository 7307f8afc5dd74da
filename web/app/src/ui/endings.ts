import { sentence } from "@tickhost/kit/ui";
import { CloseCode, type Closed } from "@tickhost/sdk";

export { sentence };

/** What a screen says when play cannot go on. */
export interface Ending {
  title: string;
  text: string;
  /** The label of the button that loads the page again, if that can help. */
  retry?: string;
  /** Whether to offer to sign out. */
  offerGuest?: boolean;
  /** Whether to offer to watch with no seat. */
  offerWatch?: boolean;
}

export const STALE: Ending = {
  title: "This page is out of date",
  text: "The server runs another version. Reload the page to get it.",
  retry: "Reload",
};

/** An offline game has no server to blame, and nothing to rejoin. */
export function offlineEndingOf({ code, reason }: Closed): Ending {
  const text = code === CloseCode.lost ? "It did not respond in time." : sentence(reason);
  return { title: "The game has stopped", text, retry: "Start again" };
}

/** Who was turned away. */
export interface Visitor {
  signedIn: boolean;
  spectating: boolean;
  /** Whether the server takes spectators. */
  mayWatch: boolean;
}

export function endingOf({ code, reason }: Closed, visitor: Visitor): Ending {
  const { signedIn, spectating, mayWatch } = visitor;
  const text = sentence(reason);
  switch (code) {
    case CloseCode.otherVersion:
      return STALE;
    case CloseCode.badToken:
      return signedIn
        ? { title: "Sign-in refused", text, retry: "Try again", offerGuest: true }
        : { title: "Invitation refused", text };
    case CloseCode.forbidden:
      return { title: "Not allowed in", text, offerGuest: signedIn };
    case CloseCode.noSuchRoom:
      return { title: "No such room", text };
    case CloseCode.runOver:
      return { title: "The run is over", text: "Its room has closed." };
    case CloseCode.full:
      return spectating
        ? { title: "No room to watch", text, retry: "Try again" }
        : { title: "No seat for you", text, retry: "Try again", offerWatch: mayWatch };
    default:
      return { title: "Disconnected", text, retry: spectating ? "Watch again" : "Rejoin" };
  }
}
