/** Something that the user can put right. The CLI prints the message alone and exits with 2. */
export class InputError extends Error {}

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: "no such file or folder. Check the path.",
  EACCES: "permission denied. Check its permissions.",
  EISDIR: "is a folder, where a file is needed.",
  ENOTDIR: "part of the path is not a folder. Check the path.",
  EEXIST: "part of the path is not a folder. Check the path.",
  EROFS: "the file system is read-only. Choose another path.",
  ENOSPC: "the disk is full. Free some space.",
};

/** A system error about `path` as an `InputError`; any other error as it is. */
export function aboutFile(path: string, error: unknown): unknown {
  const problem = FILE_PROBLEMS[(error as NodeJS.ErrnoException).code ?? ""];
  return problem ? new InputError(`${path}: ${problem}`) : error;
}
