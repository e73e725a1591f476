// Miniflare's blocking calls, such as a database's `prepare`, store their flag and then notify. On a busy machine the next
// call can be waiting by then, wake with no answer, and put every later call out of step. So a wait looks at the flag again.
const { wait } = Atomics;
Atomics.wait = (array, index, value, timeout) => {
  let result;
  do result = wait(array, index, value, timeout);
  while (result === "ok" && Atomics.load(array, index) === value);
  return result;
};
