import type { Model } from "../../shared/model/load.ts";
import { loadModel, ModelError } from "../../shared/model/load.ts";
import type { ModelFile } from "../../shared/model/schema.ts";
import { aboutFile, InputError } from "./errors.ts";
import { TextFile } from "./text-file.ts";

/** Loading brings an older format up to date, so only the text as it was saved still matches its id. */
export interface SavedModel {
  model: Model;
  text: string;
}

export const readModel = async (path: string): Promise<Model> => (await readSavedModel(path)).model;

export async function readSavedModel(path: string): Promise<SavedModel> {
  try {
    const text = (await TextFile.read(path)).text();
    return { model: loadModel(JSON.parse(text)), text };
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
