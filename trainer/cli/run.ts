import type { Command } from "commander";
import { InputError } from "../base/errors.ts";
import { tell } from "../base/terminal.ts";

const BAD_INPUT = 2;
const INTERNAL_ERROR = 70;

/** Runs a program on the process's arguments, with the documented exit codes: 1 is kept for a gate that says no. */
export async function run(program: Command): Promise<void> {
  for (const command of [program, ...program.commands]) {
    command
      .showHelpAfterError("Add --help to see the options.")
      .exitOverride(({ exitCode }) => process.exit(exitCode ? BAD_INPUT : 0));
  }
  // `splogsieve score … | head` closes the pipe early.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") process.exit(0);
    throw error;
  });
  try {
    await program.parseAsync();
  } catch (error) {
    tell(error instanceof InputError ? `error: ${error.message}` : String((error as Error).stack));
    process.exit(error instanceof InputError ? BAD_INPUT : INTERNAL_ERROR);
  }
}
