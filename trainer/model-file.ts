import { loadModel, type Model, ModelError } from "../shared/model/load.ts";
import type { ModelFile } from "../shared/model/schema.ts";
import { TextFile } from "./corpus/text.ts";
import { aboutFile, InputError } from "./errors.ts";

export async function readModel(path: string): Promise<Model> {
  try {
    return loadModel(JSON.parse((await TextFile.read(path)).text()));
  } catch (error) {
    if (error instanceof ModelError) throw new InputError(`${path}: ${error.message}`);
    if (error instanceof SyntaxError)
      throw new InputError(`${path}: the model is damaged: it is not whole JSON. Restore it or train it again.`);
    throw aboutFile(path, error);
  }
}

export function modelText(file: ModelFile): string {
  return `${JSON.stringify(file)}\n`;
}
