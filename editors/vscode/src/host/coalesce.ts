/**
 * Returns a trigger for a job that brings something up to date. The job never overlaps itself,
 * and any number of triggers during a run cause one more run.
 */
export function coalesce(job: () => Promise<void>): () => void {
  let queue = Promise.resolve();
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    queue = queue
      .then(() => {
        waiting = false;
        return job();
      })
      .catch(console.error);
  };
}
