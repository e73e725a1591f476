import type { Model } from "../../shared/model/load.ts";
import { loadModel, ModelError } from "../../shared/model/load.ts";
import type { ModelFile } from "../../shared/model/schema.ts";
import { aboutFile, InputError } from "../base/errors.ts";
import { TextFile } from "../base/text-file.ts";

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
