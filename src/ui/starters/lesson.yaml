# A lesson is a scenario with a `lesson` key. Change anything here, then press "Take the lesson".
version: 1
title: Two creates, one name
description: Only one of two clients can create an object with a given name.
clients:
  alice:
    - create: configmaps
      body: { metadata: { name: lock }, data: { holder: alice } }
  bob:
    - create: configmaps
      body: { metadata: { name: lock }, data: { holder: bob } }
checks:
  - name: Alice holds the lock
    finally: object('configmap/lock').data.holder == 'alice'
order: [alice, bob]
lesson:
  intro: |
    Alice and Bob each create a ConfigMap named `lock`.
  predict:
    question: Alice is first. What does Bob get?
    choices:
      - 201, and his object replaces hers.
      - 409 AlreadyExists.
    answer: 2
  runs:
    - title: Alice first
      explain: |
        A create **never** overwrites, so it can serve as a lock.
      # Each claim is tested when the lesson is shown.
      claims:
        - name: Bob gets 409.
          answers: { alice: [201], bob: [409] }
  challenge:
    break: Make Alice lose the lock.
    hints:
      - Whoever is first wins.
    solution:
      order: [bob, alice]
      explain: Bob is first, so Alice gets the 409.
