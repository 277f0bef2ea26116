// One walk over an expression gives each part a type and a worst-case cost, as the real server does before it accepts
// a rule, and the function that evaluates it.
import type { ASTNode } from '@marcbachmann/cel-js';
import { checkIndex, checkSelection } from './access.ts';
import { checkCall, literalComplaint, noOverload } from './calls.ts';
import { checkList, checkLiteral, checkMap, mismatch } from './literals.ts';
import { checkMacro } from './macros.ts';
import { asBool, offsetOf, priced, type Scope, type Term, totalCost, verdictOf } from './term.ts';
import { BOOL, DYN, join } from './types.ts';
import { Failure, typeValue } from './values.ts';

const TYPE_NAME =
  /^(bool|int|uint|double|string|bytes|list|map|null_type|type|google\.protobuf\.(Duration|Timestamp))$/;

/** The dotted name that a chain of selections spells, such as `sets` or `google.protobuf`. */
function dottedName(node: ASTNode): string | undefined {
  if (node.op !== '.') return node.op === 'id' ? node.args : undefined;
  const owner = dottedName(node.args[0]);
  return owner && `${owner}.${node.args[1]}`;
}

/** `undefined` if the name is neither a variable's nor a type's. */
function checkName(scope: Scope, name: string, fields: readonly string[]): Term | undefined {
  const local = scope.locals.get(name);
  if (local) return { type: local.type, cost: 1, run: priced(scope, 1, ({ slots }) => slots[local.slot]) };
  if (TYPE_NAME.test(name))
    return { type: { name: 'type', size: scope.root.size }, cost: 1, run: () => typeValue(name) };
  const type = scope.isTyped || name.includes('.') ? scope.dialect.variables?.get(name) : DYN;
  if (!type) return undefined;
  const slot = scope.input(name, fields);
  const run = priced(scope, 1, ({ slots, inputs }) => {
    const value = (slots[slot] ??= inputs.variable(name));
    if (value === undefined) throw new Failure(`no such attribute(s): ${name}`, `Unknown variable: ${name}`);
    return value;
  });
  return { type, cost: 1, run };
}

function checkFunction(
  scope: Scope,
  name: string,
  receiver: ASTNode | undefined,
  nodes: ASTNode[],
  offset: number,
): Term {
  const [node] = nodes;
  if (name === 'has' && !receiver && node && nodes.length === 1) {
    if (node.op !== '.') return scope.complain(offsetOf(scope.source, node), 'invalid argument to has() macro');
    const [owner, field] = node.args;
    return checkSelection(scope, scope.check(owner, [field]), field, offset, 'has');
  }
  const qualified = receiver && `${dottedName(receiver)}.${name}`;
  if (qualified && scope.dialect.library(qualified)) return checkFunction(scope, qualified, undefined, nodes, offset);
  const macro = receiver && checkMacro(scope, name, receiver, nodes, offset);
  if (macro) return macro;
  const self = receiver ? [scope.check(receiver)] : [];
  const args = nodes.map((one) =>
    scope.isTyped && name === 'format' && one.op === 'list' ? checkList(scope, one.args, true) : scope.check(one),
  );
  const complaint = scope.isTyped && (receiver || name !== 'matches') && literalComplaint(name, args[0]?.literal);
  if (complaint && node) scope.complain(node.start, complaint);
  if (!receiver) scope.noteCall(name, args[0]);
  return checkCall(scope, { name, args: [...self, ...args], isMethod: !!receiver, offset });
}

function checkLogic(scope: Scope, sign: '&&' | '||', nodes: readonly [ASTNode, ASTNode]): Term {
  const [left, right] = nodes.map((node) => {
    const term = scope.check(node);
    return join(BOOL, term.type) ? term : scope.complain(offsetOf(scope.source, node), mismatch(BOOL, term.type));
  }) as [Term, Term];
  const decisive = sign === '||';
  return {
    type: BOOL,
    cost: totalCost([left, right]),
    run(frame) {
      const first = verdictOf(left.run, frame);
      if (first === decisive) return decisive;
      if (typeof first === 'boolean') return asBool(right.run(frame));
      if (verdictOf(right.run, frame) === decisive) return decisive;
      throw first;
    },
  };
}

function checkChoice(scope: Scope, nodes: readonly ASTNode[], offset: number): Term {
  const [test, yes, no] = nodes.map((node) => scope.check(node)) as [Term, Term, Term];
  const type = join(BOOL, test.type) && join(yes.type, no.type);
  if (!type) return noOverload(scope, { name: '_?_:_', args: [test, yes, no], isMethod: false, offset });
  return {
    type,
    cost: test.cost + Math.max(yes.cost, no.cost),
    run: (frame) => (asBool(test.run(frame)) ? yes : no).run(frame),
  };
}

function checkSign(scope: Scope, node: ASTNode, inner: ASTNode, offset: number): Term {
  // Two signs in a row cancel out as the rule is parsed.
  if (inner.op === node.op && inner.start === node.start + 1) return scope.check(inner.args as ASTNode);
  const term = checkCall(scope, { name: node.op, args: [scope.check(inner)], isMethod: false, offset });
  // A negative number is a literal.
  return node.op === '-_' && inner.op === 'value' ? { ...term, cost: 0 } : term;
}

export function checkNode(scope: Scope, node: ASTNode, fields: readonly string[]): Term {
  const [offset, name] = [offsetOf(scope.source, node), dottedName(node)];
  const named = name && checkName(scope, name, fields);
  if (named) return named;
  switch (node.op) {
    case 'value':
      return checkLiteral(node.args);
    case 'id':
      return scope.complain(offset, `undeclared reference to '${name}' (in container '')`);
    case '.':
    case '.?': {
      const [owner, field] = node.args;
      return checkSelection(scope, scope.check(owner, [field, ...fields]), field, offset, node.op);
    }
    case '[]':
    case '[?]':
      return checkIndex(scope, scope.check(node.args[0], []), scope.check(node.args[1]), offset, node.op === '[?]');
    case 'list':
      return checkList(scope, node.args);
    case 'map':
      return checkMap(scope, node.args);
    case 'call':
      return checkFunction(scope, node.args[0], undefined, node.args[1], offset);
    case 'rcall':
      return checkFunction(scope, ...node.args, offset);
    case '&&':
    case '||':
      return checkLogic(scope, node.op, node.args);
    case '?:':
      return checkChoice(scope, node.args, offset);
    case '!_':
    case '-_':
      return checkSign(scope, node, node.args, offset);
    default: {
      const args = node.args.map((operand) => scope.check(operand));
      return checkCall(scope, { name: node.op === 'in' ? '@in' : `_${node.op}_`, args, isMethod: false, offset });
    }
  }
}
