// Keeps sessions off the page's thread, so that no show can make the page freeze.

import { calls, type FromWorker, type ToWorker, type Turned } from "./calls";
import { ReelSession, startEngine } from "./reel-session";

const sessions = new Map<number, ReelSession>();

const send = (message: FromWorker, transfer: Transferable[] = []) =>
  postMessage(message, { transfer });

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("module" in data) return startEngine(data.module);
    const { id, name, values } = data.call;
    const session = sessions.get(id) ?? new ReelSession();
    if (name === "close") sessions.delete(id);
    else sessions.set(id, session);
    const answer: Partial<Turned> | undefined = Reflect.apply(calls[name], undefined, [
      session,
      ...values,
    ]);
    // A frame is handed over, which is quicker than a copy.
    send({ answer }, answer?.frame ? [answer.frame.pixels.buffer] : []);
  } catch (error) {
    send({ death: String(error) });
  }
});
