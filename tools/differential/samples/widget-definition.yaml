# The definition of the custom kind among the samples.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: 'widgets.${ns}.example.com' }
spec:
  group: ${ns}.example.com
  scope: Namespaced
  names: { plural: widgets, kind: Widget }
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {}, scale: { specReplicasPath: .spec.size, statusReplicasPath: .status.ready } }
      additionalPrinterColumns: [{ name: Size, type: integer, jsonPath: .spec.size }]
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [size]
              x-kubernetes-validations:
                [{ rule: '!has(self.limit) || self.size <= self.limit', message: size is over the limit }]
              properties:
                size: { type: integer, minimum: 0, maximum: 100 }
                limit: { type: integer }
                colour: { type: string, enum: [red, blue], default: red }
                model:
                  {
                    type: string,
                    pattern: '^[a-z0-9-]+$',
                    maxLength: 10,
                    x-kubernetes-validations: [{ rule: self == oldSelf }],
                  }
                share: { x-kubernetes-int-or-string: true }
                note: { type: string, nullable: true }
                tags: { type: array, items: { type: string }, x-kubernetes-list-type: set }
                steps: { type: array, items: { type: string }, maxItems: 2 }
                parts:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    {
                      type: object,
                      required: [name],
                      properties: { name: { type: string }, count: { type: integer, default: 1 } },
                    }
                settings: { type: object, additionalProperties: { type: string } }
                extra: { type: object, x-kubernetes-preserve-unknown-fields: true }
            status: { type: object, properties: { ready: { type: integer }, phase: { type: string } } }
