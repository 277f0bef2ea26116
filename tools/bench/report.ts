// A measure's result, and the table that the benchmark prints.

export interface Row {
  readonly measure: string;
  readonly ours: string;
  /** The peer's figure from the same run, or what else ours is compared with. */
  readonly against?: string;
  readonly ratio?: string;
  /** A row that only explains another has none. */
  readonly target?: string;
  readonly met?: boolean;
}

export const median = (samples: readonly number[]) => samples.toSorted((a, b) => a - b)[samples.length >> 1]!;

/** One sample after another, never two at once. */
export async function repeat<T>(times: number, sample: (index: number) => T | Promise<T>): Promise<T[]> {
  const samples: T[] = [];
  for (let index = 0; index < times; index++) samples.push(await sample(index));
  return samples;
}

export async function elapsedMs(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export const figure = (value: number, unit: string) =>
  `${value.toLocaleString('en', { maximumSignificantDigits: 3 })}${unit === '×' ? '' : ' '}${unit}`;

export const atLeast = (ratio: number, least: number) => ({
  ratio: figure(ratio, '×'),
  target: `at least ${figure(least, '×')}`,
  met: ratio >= least,
});

export const atMost = (ratio: number, most: number) => ({
  ratio: figure(ratio, '×'),
  target: `at most ${figure(most, '×')}`,
  met: ratio <= most,
});

const line = (cells: readonly string[]) => `| ${cells.join(' | ')} |`;
const COLUMNS = ['measure', 'kuberace', 'against', 'ratio', 'target', 'met'];

export const TABLE_HEAD = `${line(COLUMNS)}\n${line(COLUMNS.map(() => '---'))}`;

export const tableRow = ({ measure, ours, against = '', ratio = '', target = '', met }: Row) =>
  line([measure, ours, against, ratio, target, target && (met ? 'yes' : '**no**')]);
