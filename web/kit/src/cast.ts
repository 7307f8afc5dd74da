import { Group, type Object3D } from "three";

/** Keeps a model for each key that was asked for since the last sweep. */
export class Cast<Model extends Object3D> extends Group {
  private readonly models = new Map<string, Model>();
  private readonly wanted = new Set<string>();

  /** The key must hold all that `make` depends on. */
  model(key: string, make: () => Model): Model {
    let model = this.models.get(key);
    if (!model) {
      this.models.set(key, (model = make()));
      this.add(model);
    }
    this.wanted.add(key);
    return model;
  }

  /** Ends a frame. */
  sweep(): void {
    for (const [key, model] of this.models) {
      if (this.wanted.has(key)) continue;
      this.remove(model);
      this.models.delete(key);
    }
    this.wanted.clear();
  }
}
