version: 1
title: Two drains, one budget
description: A disruption budget protects pods from evictions. It does nothing about a delete.
given:
  - apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: { name: db }
    spec: &budget { minAvailable: 1, selector: { matchLabels: { app: db } } }
    status: { observedGeneration: 1, disruptionsAllowed: 1, currentHealthy: 2, desiredHealthy: 1, expectedPods: 2 }
  - &db-1
    apiVersion: v1
    kind: Pod
    metadata: { name: db-1, labels: { app: db } }
    spec: { nodeName: node-1, containers: &containers [{ name: db, image: 'db:1' }] }
    status: &ready { phase: Running, conditions: [{ type: Ready, status: 'True' }] }
  - &db-2
    apiVersion: v1
    kind: Pod
    metadata: { name: db-2, labels: { app: db } }
    spec: { nodeName: node-2, containers: *containers }
    status: *ready
clients:
  drain:
    copies: 2
    steps:
      - kubectl: get pdb db -o yaml
        as: budget
      - if: budget.status.disruptionsAllowed > 0
        kubectl: delete pod db-${{ index }} --wait=false
checks:
  - &one-stays
    name: One pod stays
    always: objects('pods').exists(p, !has(p.metadata.deletionTimestamp))
order: [drain-1, drain-2, drain-1, drain-2]
lesson:
  topic: Admission
  errors: [Cannot evict pod as it would violate the pod's disruption budget]
  intro: |
    A database has two pods on two nodes. A PodDisruptionBudget says that one must stay available, so its status allows one disruption.

    Two scripts empty one node each, at the same time. Each is careful: it reads the budget, and deletes its pod only if a disruption is allowed.
  predict:
    question: Both read, then both delete. What happens?
    choices:
      - The second delete is refused, because of the budget.
      - Both pods are deleted.
    answer: 2
  runs:
    - title: Look, then delete
      explain: |
        The server does not consult the budget for a DELETE. And reading the budget reserves nothing: both scripts saw the same one disruption.
      claims:
        - name: Both deletes get 200.
          answers: { drain-1: [200, 200], drain-2: [200, 200] }
        - name: Both pods are on their way out.
          finally: objects('pods').all(p, has(p.metadata.deletionTimestamp))
    - title: Evict
      clients:
        drain: &evicting
          copies: 2
          steps:
            - create: pod/db-${{ index }}/eviction
              body: { apiVersion: policy/v1, kind: Eviction, metadata: { name: 'db-${{ index }}' } }
      order: [drain-1, drain-2]
      explain: |
        An **eviction**, which is what `kubectl drain` sends, asks the server to check and delete. The server first takes one off the budget's status, in a write that carries a version, and only then deletes the pod.

        Two evictions cannot both take the last one. The loser gets **429**, and `kubectl drain` tries again every five seconds until a new pod is ready.
      claims:
        - name: The first gets 201, and the second 429.
          answers: { drain-1: [201], drain-2: [429 Cannot evict pod] }
        - name: The budget is spent.
          finally: object('pdb/db').status.disruptionsAllowed == 0
        - name: One pod stays, in every order.
          failing: none
  challenge:
    fix: |
      Each script must remove its own pod if the budget allows that, and leave it if not.
    may: { change: [pdb/db, pods], delete: pods }
    checks:
      - *one-stays
      - name: One pod goes
        finally: objects('pods').exists(p, has(p.metadata.deletionTimestamp))
    trials:
      - name: The budget allows both.
        given:
          - apiVersion: policy/v1
            kind: PodDisruptionBudget
            metadata: { name: db }
            spec: { <<: *budget, minAvailable: 0 }
            status: { observedGeneration: 1, disruptionsAllowed: 2, currentHealthy: 2, desiredHealthy: 0, expectedPods: 2 }
          - *db-1
          - *db-2
        checks:
          - name: Both pods go
            finally: objects('pods').all(p, has(p.metadata.deletionTimestamp))
          - name: The budget is spent
            finally: object('pdb/db').status.disruptionsAllowed == 0
    hints:
      - Reading the budget again does not reserve it either. Let the server decide.
      - "Use the one step `- { create: 'pod/db-${{ index }}/eviction', body: { apiVersion: policy/v1, kind: Eviction, metadata: { name: 'db-${{ index }}' } } }`."
    solution:
      clients: { drain: *evicting }
      explain: |
        A check and an action are safe together only when one write does both. Here that is the write to the budget.
