/** Passes values on to whoever is listening. */
export class Channel<Value> {
  readonly #listeners = new Set<(value: Value) => void>();

  /** Gives the way to stop listening. */
  listen(listener: (value: Value) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  send(value: Value): void {
    for (const listener of this.#listeners) listener(value);
  }
}
