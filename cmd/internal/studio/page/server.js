// The calls to lifegif.

export const setup = await (await fetch("setup")).json();

const stopped = "The studio has stopped. Copy the command below to keep your work.";

async function send(address, options) {
  const response = await fetch(address, options).catch(error => {
    throw error.name === "AbortError" ? error : new Error(stopped);
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

// replies yields each line of an answer, and throws if one is an error.
export async function* replies(route, body, signal) {
  const response = await send(route, { method: "POST", body: JSON.stringify(body), signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ;) {
    const { value, done } = await reader.read();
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
  throw new Error(stopped);
}

// upload hands over a file, and returns the name by which a flag can use it.
export async function upload(file) {
  await send(`files/${encodeURIComponent(file.name)}`, { method: "PUT", body: file });
  return file.name;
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
