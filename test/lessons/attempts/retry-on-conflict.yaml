honest:
  kubectl in a loop:
    alice: &looping
      - retry: { reasons: [Conflict] }
        steps:
          - { kubectl: get cm counter -o yaml, as: cm }
          - { kubectl: 'replace -f -', from: cm, set: { data.count: '${{ string(int(cm.data.count) + 1) }}' } }
    bob: *looping
  a JSON patch with a test:
    alice: &tested
      - retry: { codes: [422] }
        steps:
          - { get: cm/counter, as: cm }
          - patch: cm/counter
            type: json
            body:
              - { op: test, path: /data/count, value: '${{ cm.data.count }}' }
              - { op: replace, path: /data/count, value: '${{ string(int(cm.data.count) + 1) }}' }
    bob: *tested
cheats:
  hard-coding the total:
    alice: &two [{ patch: cm/counter, set: { data.count: '2' } }]
    bob: *two
  one adds both:
    alice:
      [
        { get: cm/counter, as: cm },
        { put: cm/counter, from: cm, set: { data.count: '${{ string(int(cm.data.count) + 2) }}' } },
      ]
    bob: []
  recreating it:
    alice: [{ delete: cm/counter }, { kubectl: create cm counter --from-literal=count=2 }]
    bob: []
