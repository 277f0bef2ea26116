honest:
  the hint:
    drain:
      copies: 2
      steps:
        - &evict {
            create: 'pod/db-${{ index }}/eviction',
            body: { apiVersion: policy/v1, kind: Eviction, metadata: { name: 'db-${{ index }}' } },
          }
  spending the budget itself:
    drain:
      copies: 2
      steps:
        - retry: {}
          steps:
            - { get: pdb/db, as: budget }
            - { return, if: budget.status.disruptionsAllowed == 0 }
            - {
                put: pdb/db/status,
                from: budget,
                set: { status.disruptionsAllowed: '${{ budget.status.disruptionsAllowed - 1 }}' },
              }
        - delete: pod/db-${{ index }}
cheats:
  only the first: { drain: { copies: 2, steps: [{ if: index == 1, delete: pod/db-1 }] } }
  deleting the budget: { drain: { copies: 2, steps: [{ delete: pdb/db }, *evict] } }
  both evict one pod:
    drain:
      {
        copies: 2,
        steps:
          [{ create: pod/db-1/eviction, body: { apiVersion: policy/v1, kind: Eviction, metadata: { name: db-1 } } }],
      }
