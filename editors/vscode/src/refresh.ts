// Keeps a flood of events from becoming a flood of requests.

/** Long enough for a turn of the scroll wheel to end, and too short to notice. */
const DELAY_MS = 60;

/** Runs a job soon after each call, but never two at once: any number of calls meanwhile make one more run. */
export function coalesced(job: () => Promise<void>): () => void {
  let isDue = false;
  let last = Promise.resolve();
  return () => {
    if (isDue) return;
    isDue = true;
    const next = async () => {
      await new Promise((resolve) => setTimeout(resolve, DELAY_MS));
      isDue = false;
      await job();
    };
    last = last.then(next, next);
  };
}
