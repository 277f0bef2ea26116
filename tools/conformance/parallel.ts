export async function inParallel<T>(items: readonly T[], job: (item: T) => Promise<void>, atOnce = 12): Promise<void> {
  const queue = items.values();
  const work = async () => {
    for (const item of queue) await job(item);
  };
  await Promise.all(Array.from({ length: atOnce }, work));
}
