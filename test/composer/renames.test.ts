import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseScenario } from '../../src/scenario/index.ts';
import { parseLesson, refuteClaim } from '../../src/scenario/lesson/index.ts';
import { renameClient, setCopies } from '../../src/ui/composer/client-edits.ts';
import { renameInOrder } from '../../src/ui/composer/rename-client.ts';
import { renameInExpression, rewriteTemplate } from '../../src/ui/composer/rename-in-cel.ts';
import { renameVariable } from '../../src/ui/composer/rename-variable.ts';
import { edit } from '../../src/ui/editor/document.ts';

const LESSON = `
title: Two writers
given: [{ apiVersion: v1, kind: ConfigMap, metadata: { name: cm }, data: { cm: '0' } }]
clients:
  alice:
    - { get: cm/cm, as: cm } # her read
    - if: cm.data.cm == '0' && client == 'alice'
      put: cm/cm
      from: cm
      set: { data.cm: "\${{ cm.data.cm + 'cm' }}" }
  bob:
    - { get: cm/cm, as: cm }
    - { put: cm/cm, from: cm, set: { data.cm: bob } }
faults: [{ kind: stop, clients: alice }]
leaks: { allow: ['alice:watch'] }
checks:
  - finally: clients.alice.cm.data.cm == '0' && clients['bob'].cm != null
order: [bob, alice, 'alice:read', alice, bob]
lesson:
  intro: Hello.
  runs:
    - title: One
      explain: So.
      select: alice
      claims:
        - { name: Bob loses., answers: { alice: [200, 200], bob: [200, 409] } }
        - { name: She read., finally: "clients['alice'].cm.data.cm == '0' && object('cm/cm').data.cm == '0cm'" }
  challenge:
    fix: Let both win.
    edit: [alice]
    solution:
      order: [alice, bob]
      clients:
        alice: [{ get: cm/cm, as: cm }, { let: { seen: '\${{ cm.data }}' } }]
`;

function expectTrue(source) {
  const [{ scenario, claims }] = parseLesson(source).runs;
  expect(claims.map((claim) => refuteClaim(scenario, claim))).toEqual([undefined, undefined]);
}

test.each(['zoe', 'the editor'])('a client renamed to %s is renamed everywhere', (name) => {
  const source = edit(LESSON, (draft) => void renameClient(draft, 'alice', name));
  expect(source).not.toContain('alice');
  expect(source).toContain('# her read');
  expectTrue(source);
});

test('what named a client passes to its first copy, and back', () => {
  let order;
  const copied = edit(LESSON, (draft) => {
    order = renameInOrder(['bob', 'alice:read', 'alice'], setCopies(draft, 'alice', 2));
  });
  expect(order).toEqual(['bob', 'alice-1:read', 'alice-1']);
  expect(copied).toContain("clients['alice-1'].cm");
  expectTrue(copied);
  const single = edit(copied, (draft) => void setCopies(draft, 'alice', 1));
  expect(single).not.toContain('alice-1');
  expectTrue(single);
});

test("a variable is renamed in its client's steps, the checks and the lesson, and nothing else is", () => {
  const source = edit(LESSON, (draft) => renameVariable(draft, ['clients', 'alice', 0], 'read'));
  expectTrue(source);
  expect(source).toContain("read.data.cm + 'cm'");
  expect(source).toContain("clients.alice.read.data.cm == '0' && clients['bob'].cm != null");
  expect(source).toContain('${{ read.data }}');
});

test('a variable of a let is renamed, and so is the field manager that a check looks for', () => {
  const source = `clients: { alice: [{ let: { n: 1, m: 2 } }, { if: n > m, list: pods }] }
checks: [{ finally: "objects('pods').all(p, p.metadata.managedFields[0].manager == 'alice')" }]`;
  const renamed = edit(source, (draft) => {
    renameVariable(draft, ['clients', 'alice', 0], 'limit', 'm');
    renameClient(draft, 'alice', 'zoe');
  });
  expect(renamed).toMatch(/n: 1, limit: 2.*n > limit.*manager == 'zoe'/s);
});

test('a client that shares steps through an anchor keeps its own variable', () => {
  const source = `clients:
  alice: [&read { get: cm/a, as: cm }, { put: cm/a, from: cm }]
  bob: [*read, { put: cm/a, from: cm }]`;
  const { clients } = parseScenario(edit(source, (draft) => renameVariable(draft, ['clients', 'alice', 0], 'mine')));
  expect(clients.map(({ steps }) => [steps[0].as, steps[1].from])).toEqual([
    ['mine', 'mine'],
    ['cm', 'cm'],
  ]);
});

const aToB = (text) =>
  renameInExpression(text, ([variable, ...fields]) => [variable === 'a' ? 'b' : variable, ...fields]);

test.each([
  ['a.x[a.y].a + aa + x.a + a(1)', 'b.x[b.y].a + aa + x.a + a(1)'],
  [`"a" + 'it\\'s a' + a.?a + x.all(i, i in a)`, `"a" + 'it\\'s a' + b.?a + x.all(i, i in b)`],
  ['x ? a : {a: a}.a', 'x ? b : {b: b}.a'],
])('in %s only the variable is renamed', (before, after) => expect(aToB(before)).toBe(after));

test('only the expressions of a text are rewritten', () => {
  expect(rewriteTemplate('a $${{ a }} ${{ a }} a ${{a}}', aToB)).toBe('a $${{ a }} ${{ b }} a ${{b}}');
});

test('renaming nothing leaves any text as it is', () => {
  const pieces = fc.constantFrom('a', '.', '?', '[', ']', "'", '"', '\\', ' ', '(', '${{', '}}', '$');
  const keep = (expression) => renameInExpression(expression, (names) => names);
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 20 }), (parts) => {
      expect([keep(parts.join('')), rewriteTemplate(parts.join(''), keep)]).toEqual([parts.join(''), parts.join('')]);
    }),
    { seed: 20, numRuns: 500 },
  );
});
