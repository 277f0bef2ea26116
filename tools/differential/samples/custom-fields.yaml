# The fields that made-up custom kinds are built from: a schema, and values that it allows.
- { schema: { type: string }, values: [web, '', é] }
- { schema: { type: string, minLength: 2, maxLength: 5 }, values: [web, ééééé] }
- { schema: { type: string, pattern: '^[a-z]+$', description: Letters. }, values: [web, other] }
- { schema: { type: string, enum: [web, other] }, values: [web, other] }
- { schema: { type: string, format: date-time }, values: ['2001-01-01T00:00:00Z'] }
- { schema: { type: string, format: duration }, values: [5m, 1h30m] }
- { schema: { type: string, format: byte }, values: [dGV4dA==] }
- { schema: { type: string, format: hostname }, values: [web, example.com] }
- { schema: { type: string, format: ipv4 }, values: [192.0.2.1] }
- { schema: { type: string, format: uri }, values: ['https://example.com/a'] }
- { schema: { type: string, not: { enum: [other] }, anyOf: [{ maxLength: 3 }, { pattern: ^a }] }, values: [web, a.b/c] }
- { schema: { type: integer }, values: [0, 3, -4] }
- { schema: { type: integer, format: int32, minimum: 1, maximum: 100 }, values: [1, 100] }
- { schema: { type: integer, format: int64, minimum: 0, exclusiveMinimum: true, multipleOf: 2 }, values: [2, 8] }
- { schema: { type: integer, enum: [1, 2] }, values: [1, 2] }
- { schema: { type: number, maximum: 7, exclusiveMaximum: true }, values: [0.5, 2] }
- { schema: { type: boolean }, values: [true, false] }
- { schema: { x-kubernetes-int-or-string: true }, values: [1, 50%] }
- schema: { x-kubernetes-int-or-string: true, anyOf: [{ type: integer }, { type: string }], pattern: '^\d+(m|Gi)?$' }
  values: [2, 100m]
- { schema: { x-kubernetes-preserve-unknown-fields: true }, values: [web, 1, [a], { a: { b: 1 } }] }
- schema: { type: object, x-kubernetes-preserve-unknown-fields: true }
  values: [{}, { a: [1, { b: null }], c: { d: web } }]
- schema: { type: object, x-kubernetes-preserve-unknown-fields: true, properties: { a: { type: object } } }
  values: [{ a: {}, b: { c: 1 } }]
- { schema: { type: object, additionalProperties: true }, values: [{ a: 1 }] }
- { schema: { type: object }, values: [{}] }
- schema: { type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true }
  values: [{ apiVersion: v1, kind: ConfigMap, metadata: { name: web, labels: { app: web } }, data: { a: b } }]
- schema: { type: object, x-kubernetes-embedded-resource: true, properties: { spec: { type: integer } } }
  values: [{ apiVersion: example.com/v1, kind: Part, metadata: { finalizers: [example.com/hold] }, spec: 1 }]
- schema:
    type: object
    properties: { a: { type: string }, b: { type: integer } }
    oneOf: [{ required: [a] }, { required: [b] }]
  values: [{ a: web }, { b: 1 }]
- schema: { type: array, items: { type: string }, x-kubernetes-list-type: set, maxItems: 3 }
  values: [[web], [other, web]]
- { schema: { type: array, items: { type: integer }, x-kubernetes-list-type: set }, values: [[1, 2], []] }
- schema:
    type: array
    x-kubernetes-list-type: set
    items: { type: object, x-kubernetes-map-type: atomic, properties: { a: { type: integer } } }
  values: [[{ a: 1 }, { a: 2 }]]
- schema:
    type: array
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [port, protocol]
    items:
      type: object
      required: [port]
      properties: { port: { type: integer }, protocol: { type: string, default: TCP }, name: { type: string } }
  values: [[{ port: 80 }], [{ port: 53, protocol: UDP, name: web }, { port: 53 }]]
- schema:
    type: string
    maxLength: 20
    x-kubernetes-validations: [{ rule: "self.startsWith('w')", messageExpression: "'not ' + self" }]
  values: [web, wide]
- schema: { type: integer, x-kubernetes-validations: [{ rule: 10 / self >= 1, reason: FieldValueForbidden }] }
  values: [1, 5]
- schema: { type: number, x-kubernetes-validations: [{ rule: self * 2.0 < 9.0, message: is too large }] }
  values: [1, 2.5]
- schema:
    x-kubernetes-int-or-string: true
    x-kubernetes-validations: [{ rule: "type(self) == int ? self < 5 : self.endsWith('%')" }]
  values: [1, 50%]
- schema:
    type: object
    properties: { min: { type: integer }, max-size: { type: integer } }
    x-kubernetes-validations: [{ rule: self.min <= self.max__dash__size, fieldPath: .min }]
  values: [{ min: 1, max-size: 2 }]
- schema:
    type: array
    maxItems: 4
    items: { type: string, maxLength: 8 }
    x-kubernetes-validations: [{ rule: 'self.all(a, self.exists_one(b, a == b))' }, { rule: "self[0] != 'other'" }]
  values: [[web], [web, other]]
- schema:
    type: object
    maxProperties: 4
    additionalProperties: { type: integer }
    x-kubernetes-validations: [{ rule: 'self.all(key, self[key] > 0)' }]
  values: [{ a: 1, b: 2 }]
