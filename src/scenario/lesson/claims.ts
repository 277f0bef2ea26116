// The sentences with which a lesson says what a run did, and the test of each.
import { printJson } from '../../json/text.ts';
import { suggest } from '../../text/suggest.ts';
import { FINDINGS, type Trace } from '../../trace/trace.ts';
import { explore } from '../explore/search.ts';
import { builtInClients } from '../format/built-in-clients.ts';
import type { Place } from '../format/place.ts';
import { CHECK_VARIABLES, readExpression } from '../format/read-expression.ts';
import type { Scenario } from '../format/scenario.ts';
import { runScenario } from '../run/run.ts';
import { failingOrders } from './failure.ts';
import type { Claim, ExpectedAnswer } from './lesson.ts';

const TESTS = ['finally', 'always', 'answers', 'finds', 'failing'] as const;

function readAnswer(place: Place): ExpectedAnswer {
  const [, code, text = ''] = /^(\d{3})(?: (.+))?$/s.exec(place.text()) ?? [];
  if (!code) place.fail('An answer is a status, such as 200, or a status and words from it, such as 404 not found');
  return { code: Number(code), text };
}

export function readClaim(place: Place, { clients, server }: Scenario): Claim {
  place.only(['name', ...TESTS], 'of a claim');
  const [kind, second] = TESTS.filter((key) => place.optional(key));
  if (!kind || second) place.fail(`A claim needs exactly one of ${TESTS.join(', ')}`);
  const [name, test] = [place.at('name').text(), place.at(kind)];
  const lanes = [...clients, ...builtInClients(server)].map((client) => client.name);
  switch (kind) {
    case 'finally':
    case 'always': {
      const expression = readExpression(test, { variables: CHECK_VARIABLES, checkLookUp() {} });
      return { name, kind: 'check', check: { name, when: kind, expression, path: place.path } };
    }
    case 'answers': {
      const answers = test.entries().map(([client, list]) => {
        if (!lanes.includes(client)) list.fail(`There is no client \`${client}\`. ${suggest(client, lanes)}`);
        return [client, list.oneOrMore().map(readAnswer)] as const;
      });
      return { name, kind, answers };
    }
    case 'finds': {
      const isLeak = lanes.some((lane) => test.text().startsWith(`${lane}:`));
      return { name, kind, found: isLeak ? test.text() : test.choice(Object.keys(FINDINGS)) };
    }
    case 'failing':
      if (!/^(none|all|\d+ of \d+)$/.test(test.text())) test.fail('`failing` is none, all, or a count such as 4 of 6');
      return { name, kind, orders: test.text() };
  }
}

function wrongAnswers({ requests }: Trace, client: string, expected: readonly ExpectedAnswer[]): string | undefined {
  const answers = requests.flatMap((request) => (request.client === client && request.response) || []);
  const codes = answers.map(({ status }) => status).join(', ');
  if (codes !== expected.map(({ code }) => code).join(', ')) return `${client} is answered ${codes || 'nothing'}`;
  const at = expected.findIndex(({ text }, i) => !printJson(answers[i]).includes(printJson(text).slice(1, -1)));
  return at < 0 ? undefined : `${client}'s answer ${at + 1} does not say “${expected[at]?.text}”`;
}

function wrongCount(scenario: Scenario, expected: string): string | undefined {
  const report = explore(scenario);
  if (!report.complete) return 'the search hit its budget';
  const { count } = failingOrders(report);
  const [doubt] = report.doubts;
  if (expected === 'none' && count === 0n && doubt) return `it is not proved. ${doubt.message}`;
  const actual = `${count} of ${report.orders}`;
  const spelled = { none: `0 of ${report.orders}`, all: `${report.orders} of ${report.orders}` }[expected] ?? expected;
  return actual === spelled ? undefined : `${actual} orders fail`;
}

/**
 * What really happens, if a claim about a run is false. A `failing` claim tries every order; the others run one.
 *
 * @example
 * const untrue = run.claims.filter((claim) => refuteClaim(run.scenario, claim));
 */
export function refuteClaim(scenario: Scenario, claim: Claim): string | undefined {
  if (claim.kind === 'failing') return wrongCount(scenario, claim.orders);
  const { trace } = runScenario(claim.kind === 'check' ? { ...scenario, checks: [claim.check] } : scenario);
  switch (claim.kind) {
    case 'check': {
      const [{ result, detail } = {}] = trace.checks;
      return result === 'holds' ? undefined : (detail ?? `\`${claim.check.expression}\` does not hold`);
    }
    case 'answers':
      return claim.answers.map(([client, expected]) => wrongAnswers(trace, client, expected)).find(Boolean);
    case 'finds': {
      const found = [...trace.findings.map(({ kind }) => kind), ...trace.leaks.map(({ id }) => id)];
      return found.includes(claim.found) ? undefined : `the run finds ${found.join(', ') || 'nothing'}`;
    }
  }
}
