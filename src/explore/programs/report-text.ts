import { counted, printable } from '../../text/wording.ts';
import type { CommandOutput } from './command.ts';
import type { ProgramReport } from './search-programs.ts';

const SHOWN_LINES = 20;

export function outputText({ name, command, exitCode, output }: CommandOutput): string {
  const lines = output.split('\n').filter((line) => line.trim());
  const skipped = lines.length > SHOWN_LINES ? ['…'] : [];
  const heading = `${name} ${exitCode === undefined ? 'was killed' : `exited with ${exitCode}`}: ${command}`;
  return [heading, ...[...skipped, ...lines.slice(-SHOWN_LINES)].map((line) => `  ${line}`)].map(printable).join('\n');
}

export function programReportText({ summary, failures }: ProgramReport): string {
  const sections = failures.flatMap(({ message, orders, timeline, outputs, order, link }) => [
    `✗ ${printable(message)} (${counted(orders, 'order')})`,
    timeline,
    outputs.map(outputText).join('\n'),
    [`To run it again: --order '${order.join(',')}'`, ...(link ? [`To see it: ${link}`] : [])].join('\n'),
  ]);
  return [...sections, printable(summary)].filter(Boolean).join('\n\n');
}
