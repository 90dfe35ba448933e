// The script of the frame in which a pupil's program runs. The frame has an origin of its own and
// may connect to nothing, and so has the worker that it starts, which talks to the page directly.

addEventListener(
  "message",
  ({ data: address, ports: [line, alarm] }) => {
    const worker = new Worker(address, { type: "module" });
    worker.onerror = () => alarm.postMessage({ kind: "failed" });
    worker.postMessage("", [line]);
  },
  { once: true },
);
