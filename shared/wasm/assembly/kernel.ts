// AssemblyScript: the scorer's inner loops, built as one module.
export { contributions, products, toLive } from "./linear";
export { count, credit } from "./ngrams";
