// Keeps what we know of a page's object in private fields of that object, where the page cannot see it. A WeakMap would
// do as well, but the collector then moves the page's objects in hash order, and each draw pays for a cache miss.

/** Makes a subclass add its fields to `object`. */
export class Existing {
  constructor(object: object) {
    return object;
  }
}

export interface HiddenField<Value> {
  get(object: unknown): Value | undefined;
  set(object: object, value: Value): void;
}

export function hiddenField<Value>(): HiddenField<Value> {
  return class Field extends Existing {
    #value: Value;

    constructor(object: object, value: Value) {
      super(object);
      this.#value = value;
    }

    static get(object: unknown): Value | undefined {
      return typeof object === 'object' && object !== null && #value in object ? object.#value : undefined;
    }

    static set(object: object, value: Value): void {
      if (#value in object) object.#value = value;
      else new Field(object, value);
    }
  };
}
