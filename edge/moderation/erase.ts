import { FieldError } from "../../shared/base/validate.ts";
import type { Subject } from "../../shared/post/subjects.ts";
import { SUBJECTS, subjectKeys } from "../../shared/post/subjects.ts";
import type { ErasedCounts } from "../store/records.ts";
import { required } from "../store/store.ts";
import type { Moderation } from "./moderation.ts";

/** Deletes all that is stored about one blog or author. */
export async function erase({ store }: Moderation, whose: Partial<Record<Subject, string>>): Promise<ErasedCounts> {
  const keys = subjectKeys({ ...whose, content: "" });
  if (keys.length !== 1) throw new FieldError("", `must have exactly one of ${SUBJECTS.join(", ")}`);
  return required(store).erase(keys[0], Date.now());
}
