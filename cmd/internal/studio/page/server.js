// The calls to lifegif.

export const setup = await (await fetch("setup")).json();

// stopped is the error of every call once lifegif has gone.
const stopped = new Error("The studio has stopped. You can still copy the command, and Save RLE saves a drawing.");
export let hasStopped = false;

function lost(error) {
  if (error?.name === "AbortError") throw error;
  hasStopped = true;
  throw stopped;
}

async function send(address, options) {
  const response = await fetch(address, options).catch(lost);
  if (!response.ok) throw new Error(await response.text());
  return response;
}

// replies yields each line of an answer, and throws if one is an error.
export async function* replies(route, body, signal) {
  const response = await send(route, { method: "POST", body: JSON.stringify(body), signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ;) {
    const { value, done } = await reader.read().catch(lost);
    if (done) return;
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    for (const line of lines) {
      signal?.throwIfAborted();
      const reply = JSON.parse(line);
      if (reply.error) throw new Error(reply.error);
      yield reply;
    }
  }
}

// ask returns an answer of one line.
export async function ask(route, body, signal) {
  for await (const reply of replies(route, body, signal)) return reply;
  lost();
}

// upload hands over a file, and returns its address and the name by which a flag can use it.
export async function upload(file) {
  return (await send(`files/${encodeURIComponent(file.name)}`, { method: "PUT", body: file })).json();
}

// latest returns a source of signals, of which each cancels the one before.
export function latest() {
  let controller;
  return () => {
    controller?.abort();
    controller = new AbortController();
    return controller.signal;
  };
}
