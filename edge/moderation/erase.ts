import { FieldError } from "../../shared/base/validate.ts";
import type { Subject } from "../../shared/post/subjects.ts";
import { SUBJECTS, subjectKeys } from "../../shared/post/subjects.ts";
import type { ErasedCounts } from "../store/records.ts";
import { required } from "../store/store.ts";
import { dropTakenBackLessons, learnNow } from "./learn.ts";
import { STALE_PER_PIECE } from "./live/upkeep.ts";
import type { Moderation } from "./moderation.ts";

/** Deletes all that is stored about one blog or author. */
export async function erase(moderation: Moderation, whose: Partial<Record<Subject, string>>): Promise<ErasedCounts> {
  const keys = subjectKeys({ ...whose, content: "" });
  if (keys.length !== 1) throw new FieldError("", `must have exactly one of ${SUBJECTS.join(", ")}`);
  const erased = await required(moderation.store).erase(keys[0], Date.now());
  await learnNow(moderation, { subjects: [], others: STALE_PER_PIECE });
  await dropTakenBackLessons(moderation);
  return erased;
}
