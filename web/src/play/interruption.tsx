import type { FairdealError } from "fairdeal-client";
import type { JSX } from "preact";
import { ErrorNotice, Notice } from "../design/notice.tsx";

/** Why a game that is not over cannot be played here, and the way back in. */
export function Interruption({ error, reopen }: { error: FairdealError; reopen: () => void }): JSX.Element {
  return (
    <div class="play-overlay">
      <div class="card">
        {error.code === "session.taken_over" ? (
          <Notice
            kind="error"
            title="This game is open somewhere else"
            text="Another tab or device has taken it over. It can be played in one place at a time."
          >
            <button class="button primary" onClick={reopen}>
              Play here
            </button>
          </Notice>
        ) : (
          <ErrorNotice error={error} retry={reopen} />
        )}
      </div>
    </div>
  );
}
