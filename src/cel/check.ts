// Gives an expression a type and a worst-case cost, as the real server does before it accepts a rule.
import type { ASTNode } from '@marcbachmann/cel-js';
import { checkCall, literalComplaint, noOverload } from './calls.ts';
import { overloadsOf } from './library/index.ts';
import { checkMacro } from './macros.ts';
import { offsetOf, partOf, type Scope, type Term, totalCost } from './term.ts';
import {
  BOOL,
  BROKEN,
  type CelType,
  DYN,
  INT,
  isOpen,
  join,
  listOf,
  mapOf,
  optionalOf,
  paramOf,
  showType,
} from './types.ts';
import { lengthOf, typeNameOf } from './values.ts';

export interface Complaint {
  readonly offset: number;
  readonly message: string;
}

const TYPE_NAME =
  /^(bool|int|uint|double|string|bytes|list|map|null_type|type|google\.protobuf\.(Duration|Timestamp))$/;
const [LIST_COST, MAP_COST] = [10, 30];

/** The dotted name that a chain of selections spells, such as `sets` or `google.protobuf`. */
function dottedName(node: ASTNode): string | undefined {
  if (node.op !== '.') return node.op === 'id' ? node.args : undefined;
  const owner = dottedName(node.args[0]);
  return owner && `${owner}.${node.args[1]}`;
}

const mismatch = (expected: CelType, found: CelType) =>
  `expected type '${showType(expected)}' but found '${showType(found)}'`;

function checkSelection(scope: Scope, owner: Term, identifier: string, offset: number, sign: '.' | '.?' | 'has'): Term {
  const isOptional = owner.type.name === 'optional_type';
  const holder = isOptional ? paramOf(owner.type) : owner.type;
  const open = { key: identifier, type: holder.name === 'map' ? paramOf(holder, 1) : DYN };
  const field = holder.field ? holder.field(identifier) : holder.name === 'map' || isOpen(holder) ? open : undefined;
  if (!field && holder.field) return scope.complain(offset, `undefined field '${identifier}'`);
  if (!field) return scope.complain(offset, `type '${showType(holder)}' does not support field selection`);
  const key = JSON.stringify(identifier);
  const text = field.key === identifier ? owner.text : `escaping(${owner.text}, ${JSON.stringify(field.key)}, ${key})`;
  if (sign === 'has') return { type: BOOL, cost: owner.cost, text: `holds(${text}, ${key})` };
  const result = isOptional || sign === '.?' ? optionalOf(field.type) : field.type;
  return {
    type: sign === '.' ? partOf(scope, owner.type, result, (from) => from.field?.(identifier)?.type) : result,
    cost: owner.cost + (sign === '.' && (isOptional || isOpen(holder)) ? 0 : 1),
    text: `${text}[${sign === '.?' ? '?' : ''}${key}]`,
  };
}

function checkIndex(scope: Scope, owner: Term, index: Term, offset: number, mayLack: boolean): Term {
  const isOptional = owner.type.name === 'optional_type';
  const holder = isOptional ? paramOf(owner.type) : owner.type;
  const key = holder.name === 'list' ? INT : paramOf(holder);
  if (!(isOpen(holder) || holder.name === 'list' || holder.name === 'map') || !join(key, index.type)) {
    return noOverload(scope, { name: mayLack ? '_[?_]' : '_[_]', args: [owner, index], isMethod: false, offset });
  }
  const type = paramOf(holder, holder.name === 'map' ? 1 : 0);
  return {
    type: isOptional || mayLack ? optionalOf(type) : partOf(scope, owner.type, type, (from) => from.params?.at(-1)),
    cost: totalCost([owner, index]) + 1,
    text: `${owner.text}[${mayLack ? '?' : ''}${index.text}]`,
  };
}

/** The parts of a literal list or map must be of one type, except in the arguments of `format`. */
function checkParts(scope: Scope, nodes: ASTNode[], mayMix = false): { terms: Term[]; type: CelType } {
  const terms = nodes.map((node) => scope.check(node));
  const first = terms[0]?.type ?? { name: 'E' };
  const differs = ({ type }: Term) => type !== BROKEN && showType(type) !== showType(first);
  const stray = mayMix || first === BROKEN ? -1 : terms.findIndex(differs);
  const node = nodes[stray];
  if (node) scope.complain(offsetOf(scope.source, node), mismatch(first, terms[stray]?.type ?? DYN));
  return { terms, type: terms.reduce((common, { type }) => join(common, type) ?? DYN, first) };
}

function checkList(scope: Scope, nodes: ASTNode[], mayMix?: boolean): Term {
  const { terms, type } = checkParts(scope, nodes, mayMix);
  const text = `dyn([${terms.map((term) => term.text).join(', ')}])`;
  return { type: listOf(type, terms.length), cost: totalCost(terms) + LIST_COST, text };
}

function checkMap(scope: Scope, entries: (readonly [ASTNode, ASTNode])[]): Term {
  const keys = checkParts(
    scope,
    entries.map(([key]) => key),
  );
  const values = checkParts(
    scope,
    entries.map(([, value]) => value),
  );
  const pairs = keys.terms.map(({ text }, index) => `[${text}, ${values.terms[index]?.text}]`);
  const cost = totalCost([...keys.terms, ...values.terms]) + MAP_COST;
  return { type: mapOf(keys.type, values.type, entries.length), cost, text: `mapFrom([${pairs.join(', ')}])` };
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
    return checkSelection(scope, scope.check(node.args[0]), node.args[1], offset, 'has');
  }
  const qualified = receiver && `${dottedName(receiver)}.${name}`;
  if (qualified && overloadsOf(qualified)) return checkFunction(scope, qualified, undefined, nodes, offset);
  const macro = receiver && checkMacro(scope, name, receiver, nodes, offset);
  if (macro) return macro;
  const args = nodes.map((one) =>
    name === 'format' && one.op === 'list' ? checkList(scope, one.args, true) : scope.check(one),
  );
  const complaint = (receiver || name !== 'matches') && literalComplaint(name, args[0]?.literal);
  if (complaint && node) scope.complain(node.start, complaint);
  return checkCall(scope, {
    name,
    args: receiver ? [scope.check(receiver), ...args] : args,
    isMethod: !!receiver,
    offset,
  });
}

function checkLogic(scope: Scope, sign: string, nodes: readonly ASTNode[]): Term {
  const terms = nodes.map((node) => {
    const term = scope.check(node);
    return join(BOOL, term.type) ? term : scope.complain(offsetOf(scope.source, node), mismatch(BOOL, term.type));
  });
  return { type: BOOL, cost: totalCost(terms), text: `(${terms.map(({ text }) => text).join(` ${sign} `)})` };
}

function checkChoice(scope: Scope, test: Term, yes: Term, no: Term, offset: number): Term {
  const type = join(BOOL, test.type) && join(yes.type, no.type);
  if (!type) return noOverload(scope, { name: '_?_:_', args: [test, yes, no], isMethod: false, offset });
  return {
    type,
    cost: test.cost + Math.max(yes.cost, no.cost),
    text: `(${test.text} ? dyn(${yes.text}) : dyn(${no.text}))`,
  };
}

function checkLiteral(text: string, literal: unknown): Term {
  const size = typeof literal === 'string' ? Array.from(literal).length : lengthOf(literal);
  return { type: { name: typeNameOf(literal), size }, cost: 0, text: `(${text})`, literal };
}

function checkNode(scope: Scope, node: ASTNode): Term {
  const { source, variables } = scope;
  const [offset, name] = [offsetOf(source, node), dottedName(node)];
  const variable = variables.get(name ?? '');
  if (name && (variable || TYPE_NAME.test(name)))
    return { type: variable ?? { name: 'type', size: scope.root.size }, cost: 1, text: name };
  switch (node.op) {
    case 'value':
      return checkLiteral(source.slice(node.start, node.end), node.args);
    case 'id':
      return scope.complain(offset, `undeclared reference to '${name}' (in container '')`);
    case '.':
    case '.?':
      return checkSelection(scope, scope.check(node.args[0]), node.args[1], offset, node.op);
    case '[]':
    case '[?]':
      return checkIndex(scope, scope.check(node.args[0]), scope.check(node.args[1]), offset, node.op === '[?]');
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
      return checkChoice(
        scope,
        scope.check(node.args[0]),
        scope.check(node.args[1]),
        scope.check(node.args[2]),
        offset,
      );
    case '!_':
    case '-_': {
      const inner = node.args;
      // Two signs in a row cancel out as the rule is parsed.
      if (inner.op === node.op && inner.start === node.start + 1) return scope.check(inner.args);
      const operand = scope.check(inner);
      const term = checkCall(scope, { name: node.op, args: [operand], isMethod: false, offset });
      // A negative number is a literal.
      return node.op === '-_' && inner.op === 'value' ? { ...term, cost: 0 } : term;
    }
    default: {
      const args = node.args.map((operand) => scope.check(operand));
      return checkCall(scope, { name: node.op === 'in' ? '@in' : `_${node.op}_`, args, isMethod: false, offset });
    }
  }
}

export function checkExpression(source: string, root: ASTNode, declared: ReadonlyMap<string, CelType>) {
  const complaints: Complaint[] = [];
  const used = new Set<string>();
  const scopeOf = (variables: Scope['variables']): Scope => ({
    source,
    root: declared.get('self') ?? DYN,
    variables,
    check(node, inner = variables) {
      if (node.op === 'id') used.add(node.args);
      return checkNode(inner === variables ? this : scopeOf(inner), node);
    },
    complain(offset, message) {
      complaints.push({ offset, message });
      return { type: BROKEN, cost: 0, text: '' };
    },
  });
  return { term: scopeOf(declared).check(root), complaints, used };
}
