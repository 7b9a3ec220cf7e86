// Keeps sessions off the page's thread, so that no show can make the page freeze.

import { calls, type FromWorker, type ToWorker } from "./calls";
import { ReelSession, startEngine } from "./reel-session";

const sessions = new Map<number, ReelSession>();

const send = (message: FromWorker) => postMessage(message);

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("module" in data) return startEngine(data.module);
    const { id, name, values } = data.call;
    const session = sessions.get(id) ?? new ReelSession();
    if (name === "close") sessions.delete(id);
    else sessions.set(id, session);
    send({ answer: Reflect.apply(calls[name], undefined, [session, ...values]) });
  } catch (error) {
    send({ death: String(error) });
  }
});
