// The server's JSON API. A request that fails throws an error whose message is for the user.

const MOST_FILE_BYTES = 7_000_000; // in base64, that is just within the server's limit

export async function call(method, route, body) {
  let response;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(`api/${route}`, { method, headers, body: body && JSON.stringify(body) });
  } catch {
    throw new Error("The workbench does not answer. Start it again with `keyforge-rules serve`; your work is kept.");
  }
  const reply = await response.json().catch(() => null);
  if (response.ok) return reply;
  throw Object.assign(new Error(reply?.error ?? response.statusText), { status: response.status });
}

export const post = (route, body) => call("POST", route, body);

/** A file as the API takes it. */
export async function upload(file) {
  if (file.size > MOST_FILE_BYTES) throw new Error(`${file.name} is over the limit of 7 MB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { name: file.name, content: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

/** What the workbench was started with. It is filled in before any screen starts. */
export const workspace = {};

export const houseName = (id) => workspace.houses.find((house) => house.id === id)?.name ?? id;
