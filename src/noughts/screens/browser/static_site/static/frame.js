// The script of the frame in which a pupil's program runs. The frame has an origin of its own and
// may connect to nothing, and so has the worker that it starts. It only passes messages on.

addEventListener(
  "message",
  ({ data, ports }) => {
    const address = `data:text/javascript,${encodeURIComponent(data.script)}`;
    const worker = new Worker(address, { type: "module" });
    worker.onerror = () => ports[0].postMessage({ kind: "failed" });
    worker.onmessage = (event) => ports[0].postMessage(event.data);
    ports[0].onmessage = (event) => worker.postMessage(event.data);
  },
  { once: true },
);
