// A worker that runs the engine, and the sessions in it, as a page sees them.

import type { Answer, Arguments, CallName, FromWorker, ToWorker } from "./calls";
import { compiled } from "./module";
import type { Files, Show } from "./show";
import EngineWorker from "./worker?worker&inline";

export class Engine {
  static #shared?: Engine;

  /** Says why, if the engine ever crashes or can't start. No call is answered after that. */
  readonly death: Promise<string>;
  readonly #worker = new EngineWorker();
  readonly #started: Promise<void>;
  /** Answers come in the order of the calls. */
  readonly #waiting: ((answer: never) => void)[] = [];
  #sessions = 0;

  static shared(): Engine {
    Engine.#shared ??= new Engine();
    return Engine.#shared;
  }

  constructor() {
    this.#started = compiled().then((module) => this.#send({ module }));
    this.death = new Promise((die) => {
      this.#started.catch((error) => die(String(error)));
      this.#worker.onerror = (event) => die(event.message || "its worker couldn't start");
      this.#worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
        if ("death" in data) die(data.death);
        else this.#waiting.shift()?.(data.answer as never);
      };
    });
    this.death.then(() => this.close());
  }

  newSession(): RemoteSession {
    const id = this.#sessions++;
    return new RemoteSession(
      (name, ...values) =>
        new Promise((answer) => {
          this.#waiting.push(answer);
          // A failure to start is told as a death.
          this.#started.then(
            () => this.#send({ call: { id, name, values } }),
            () => {},
          );
        }),
    );
  }

  close(): void {
    this.#worker.onmessage = null;
    this.#worker.terminate();
  }

  #send(message: ToWorker): void {
    this.#worker.postMessage(message);
  }
}

type Caller = <Name extends CallName>(
  name: Name,
  ...values: Arguments<Name>
) => Promise<Answer<Name>>;

export class RemoteSession {
  #sentFiles?: Files;

  constructor(readonly call: Caller) {}

  /** The show as it is to be sent: without its files, if the worker has those already. */
  packed(show: Show): Show {
    const files = show.files === this.#sentFiles ? undefined : (show.files ?? {});
    this.#sentFiles = show.files;
    return { ...show, files };
  }
}
