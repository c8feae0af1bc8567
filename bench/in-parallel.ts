/** Runs `work` for each index below `count`, `width` at a time. */
export async function inParallel<Value>(
  count: number,
  width: number,
  work: (index: number) => Promise<Value>,
): Promise<Value[]> {
  const values: Value[] = [];
  let next = 0;
  async function lane(): Promise<void> {
    for (let index = next++; index < count; index = next++) values[index] = await work(index);
  }
  await Promise.all(Array.from({ length: width }, lane));
  return values;
}
