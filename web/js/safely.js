// Keeps a fault in one part of the page from stopping the others.
//
//   safely(() => play("hop"));      a sound that throws is logged, and the pieces walk on

/**
 * Gives what `work` returns, or undefined if it throws.
 * @template T
 * @param {() => T} work
 */
export function safely(work) {
  try {
    return work();
  } catch (error) {
    console.error(error);
    return undefined;
  }
}
