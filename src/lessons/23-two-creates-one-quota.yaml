version: 1
title: Two creates, one quota
description: Counting before you create is a race, even inside a webhook. A ResourceQuota is not.
server: { concurrency: optimistic }
clients:
  alice:
    - kubectl: create secret generic one
  bob:
    - kubectl: create secret generic two
webhooks:
  only-one.example.com:
    for: secrets
    operations: CREATE
    if: size(objects('secrets')) >= 1
    deny: this namespace has its one Secret
checks:
  - name: There is at most one Secret
    always: size(objects('secrets')) <= 1
order: ['alice:call', 'bob:call', alice, bob]
lesson:
  topic: Admission
  errors: [exceeded quota, denied the request]
  intro: |
    Before the server stores a write, it passes it through **admission**: rules that may refuse it or change it. A **webhook** is a rule of your own, which the server calls over HTTP.

    This one allows a namespace one Secret. It counts the Secrets, and refuses a create if there is one already. Alice and Bob each create one, at the same moment.
  predict:
    question: The webhook is asked about both before either is stored. How many Secrets are there in the end?
    choices:
      - None.
      - One.
      - Two.
    answer: 3
  runs:
    - title: A webhook that counts
      explain: |
        Admission comes before the store, and the server handles many requests at once. Both times, the webhook truthfully counted none.

        The two Secrets have different names, so nothing makes the second store fail. A webhook can judge one object. It cannot guard a total.
      claims:
        - name: Both get 201.
          answers: { alice: [201], bob: [201] }
    - title: One after the other
      order: &in-turn [alice, bob]
      explain: |
        Tried by hand, the webhook works every time. That is how it gets into production.
      claims:
        - name: Bob is refused.
          answers: { alice: [201], bob: [403 denied the request] }
    - title: A ResourceQuota
      webhooks: null
      given:
        - apiVersion: v1
          kind: ResourceQuota
          metadata: { name: one-secret }
          spec: { hard: { secrets: '1' } }
          status: { hard: { secrets: '1' }, used: { secrets: '0' } }
      order: ['alice:read', 'bob:read', alice, bob]
      explain: |
        Quota does not count the Secrets. It adds one to `status.used` of the ResourceQuota, in a write that carries a version, and admits the create only if that is stored.

        Now both creates have to change the **same object**, so one of them must come second and see the other.
      claims:
        - name: 'Bob gets 403: "exceeded quota".'
          answers: { alice: [201], bob: [403 exceeded quota] }
        - name: There is at most one Secret, in every order.
          failing: none
  challenge:
    break: |
      Get two Secrets past the webhook.
    order: ['alice:call', alice, 'bob:call', bob]
    hints:
      - A create is several steps inside the server. The webhook's call is one, and the store is a later one.
      - Move Alice's store to the very end.
    solution:
      order: ['alice:call', bob, alice]
      explain: The webhook answers for Alice, and its answer is out of date by the time that her Secret is stored.
