// Long work, shown as a bar with a way to cancel.

import { call, post } from "./api.js";
import { button, fill, h } from "./dom.js";

const POLL_MS = 200;
const running = new Map(); // by container, the function that cancels its job

/** Stop the job that is shown in the container, if there is one, and empty it. */
export function clearJob(container) {
  running.get(container)?.();
  fill(container, []);
}

/** Run a job in the container, and then fill that with what `show` makes of the result. */
export async function runJob(container, title, work, show) {
  clearJob(container);
  let job;
  const isWanted = () => running.get(container) === cancel;
  const stop = () => job && fetch(`api/jobs/${job.id}`, { method: "DELETE", keepalive: true });
  const cancel = () => (running.delete(container), stop());
  running.set(container, cancel);

  const [bar, count] = [h("progress", { "aria-label": title }), h("span.faint")];
  const giveUp = () => (cancel(), fill(container, h("p.faint", { role: "status" }, "Cancelled.")));
  fill(container, h("div.row.job", {}, h("span", {}, title), bar, count, button("Cancel", giveUp)));
  try {
    job = await post("jobs", work);
    while (isWanted() && !job.result) {
      if (job.error) throw new Error(job.error);
      if (job.total) {
        Object.assign(bar, { max: job.total, value: job.done });
        count.textContent = `${job.done} of ${job.total}`;
      }
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      job = await call("GET", `jobs/${job.id}`);
    }
    if (isWanted()) fill(container, show(job.result));
    else await stop();
  } catch (error) {
    if (isWanted()) fill(container, h("p.fault", { role: "alert" }, error.message));
  }
  if (isWanted()) running.delete(container);
}

addEventListener("pagehide", () => running.forEach((cancel) => cancel()));
