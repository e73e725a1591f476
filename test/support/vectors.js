import { KernelVector } from "../../shared/wasm/kernel-vector.ts";

export function vectorOf(indices, values, workspace) {
  const vector = new KernelVector(workspace, indices.length);
  for (const [entry, index] of indices.entries()) vector.push(index, values[entry]);
  return vector;
}

export function floatsAt(address, length, { kernel }) {
  return [...new Float32Array(kernel.buffer, address, length)];
}

/** Gives the address of a copy that lasts as long as the workspace's vectors. */
export function keep(array, workspace) {
  const address = workspace.keptRoom(array.byteLength);
  new array.constructor(workspace.kernel.buffer, address, array.length).set(array);
  return address;
}
