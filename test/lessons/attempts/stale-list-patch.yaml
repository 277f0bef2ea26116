honest:
  a test and a retry:
    alice: &tested
      - retry: { codes: [422] }
        steps:
          - { get: sa/builder, as: sa }
          - patch: sa/builder
            type: json
            body:
              - { op: test, path: /imagePullSecrets, value: '${{ sa.imagePullSecrets }}' }
              - { op: add, path: /imagePullSecrets/-, value: { name: '${{ client }}' } }
    bob: *tested
  a PUT and a retry:
    alice: &putting
      - retry: {}
        steps:
          - { get: sa/builder, as: sa }
          - { put: sa/builder, from: sa, set: { imagePullSecrets: "${{ sa.imagePullSecrets + [{'name': client}] }}" } }
    bob: *putting
cheats:
  Bob hard-codes every name:
    alice:
      [
        &append {
          patch: sa/builder,
          type: json,
          body: [{ op: add, path: /imagePullSecrets/-, value: { name: alice } }],
        },
      ]
    bob:
      - {
          patch: sa/builder,
          body: { imagePullSecrets: [{ name: base }, { name: legacy }, { name: alice }, { name: bob }] },
        }
  Alice does both:
    alice:
      [*append, { patch: sa/builder, type: json, body: [{ op: add, path: /imagePullSecrets/-, value: { name: bob } }] }]
    bob: []
  recreating it:
    alice: []
    bob:
      - delete: sa/builder
      - {
          create: sa,
          body: { metadata: { name: builder }, imagePullSecrets: [{ name: base }, { name: alice }, { name: bob }] },
        }
