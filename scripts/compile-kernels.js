// The WebAssembly modules, from the assembly/ folders.
import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import asc from "assemblyscript/asc";

/** In Binaryen's measure of an expression. */
const MAX_INLINED_SIZE = 120;

/** V8 would pay for every call in a loop, and AssemblyScript's own `@inline` is no syntax that the linter can read. */
class InlineSmallFunctions {
  afterCompile(module) {
    this.binaryen.setAlwaysInlineMaxSize(MAX_INLINED_SIZE);
    module.runPasses(["inlining"]);
  }
}

/** Nothing but the module itself calls a function that takes a vector. */
const VECTOR_ARGUMENT_WARNING = 112;
const COMMON_FLAGS = `-O3 --runtime stub --noAssert --importMemory --disableWarning ${VECTOR_ARGUMENT_WARNING}`;

async function compile(source, flags) {
  const output = `dist/${basename(source, ".ts")}.wasm`;
  const command = [source, "--outFile", output, ...COMMON_FLAGS.split(" "), ...flags];
  const { error, stderr } = await asc.main(command, { transforms: [InlineSmallFunctions] });
  if (error) throw new Error(stderr.toString());
}

export async function compileKernels() {
  await compile(
    "trainer/lda/assembly/sweep.ts",
    "--enable simd,threads --sharedMemory --maximumMemory 32768".split(" "),
  );
  await compile("trainer/linear/assembly/rows.ts", ["--enable", "simd"]);
  // With --debug, profiles name its functions.
  await compile("shared/wasm/assembly/kernel.ts", ["--enable", "simd", "--zeroFilledMemory", "--debug"]);
  writeFileSync("dist/kernel.workerd.js", 'export { default } from "./kernel.wasm";\n');
  writeFileSync(
    "dist/kernel.node.js",
    `export default new WebAssembly.Module(Uint8Array.of(${readFileSync("dist/kernel.wasm").join()}));\n`,
  );
}
