version: 1
title: The controller that wakes itself
description: A timestamp in status is a change, and every change is an event.
given:
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: { name: widgets.example.com }
    spec:
      group: example.com
      scope: Namespaced
      names: { plural: widgets, kind: Widget }
      versions:
        - name: v1
          served: true
          storage: true
          subresources: { status: {} }
          schema:
            openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true }
  - { apiVersion: example.com/v1, kind: Widget, metadata: { name: gear }, spec: { size: 1 } }
clients:
  controller:
    reconcile: { for: widgets }
    steps:
      - &read
        get: widget/gear
        as: widget
      - patch: widget/gear/status
        body:
          status:
            size: ${{ widget.spec.size }}
            updated: ${{ now }}
rounds: 3
lesson:
  topic: Caches, watches and lifetimes
  intro: |
    A controller reconciles a Widget whenever it changes. At the end it writes the status, with the time.

    Nobody else touches the Widget.
  predict:
    question: How often does the controller run?
    choices:
      - Once.
      - Twice.
      - For ever.
    answer: 3
  runs:
    - title: A timestamp each time
      explain: |
        The new time is a change, the change is an event, and the event queues the Widget again. A watch does not leave out your own writes.

        The timeline stops after a few rounds. A real controller goes on for as long as each round gives a new time.
      claims:
        - name: The controller never ends.
          finds: never-ends
        - name: The generation is still 1, because the spec has not changed.
          finally: object('widget/gear').metadata.generation == 1
    - title: The same status each time
      clients:
        controller:
          reconcile: { for: widgets }
          steps:
            - *read
            - patch: widget/gear/status
              body:
                status:
                  size: ${{ widget.spec.size }}
      explain: |
        Without the time, the second write changes nothing. The server stores nothing, gives no new version and sends no event, so the loop ends.
      claims:
        - name: It reconciles twice.
          answers: { controller: [200, 200, 200, 200] }
        - name: It comes to rest in every order.
          failing: none
    - title: Generation
      clients:
        controller:
          reconcile: { for: widgets, when: old.metadata.generation != new.metadata.generation }
          steps:
            - *read
            - &report
              patch: widget/gear/status
              body:
                status:
                  size: ${{ widget.spec.size }}
                  updated: ${{ now }}
                  observedGeneration: ${{ widget.metadata.generation }}
        alice: &resize
          - patch: widget/gear
            body: { spec: { size: 2 } }
      order: [controller, controller, 'controller:deliver', alice]
      explain: |
        `metadata.generation` counts changes to the spec, and not to the status. This controller ignores events that leave it the same.

        It also copies the number to `status.observedGeneration`, so that anyone can tell whether the status is about the latest spec.
      claims:
        - name: It reconciles once for each generation.
          answers: { controller: [200, 200, 200, 200] }
        - name: The status is about generation 2.
          finally: object('widget/gear').status.observedGeneration == 2
        - name: It comes to rest in every order.
          failing: none
  challenge:
    fix: |
      Let the controller come to rest. It must still follow Alice's change, and still record when it did.
    edit: [controller]
    may: { change: widget/gear }
    clients:
      alice: *resize
    checks:
      - name: The status follows the spec
        finally: object('widget/gear').status.size == 2 && object('widget/gear').spec.size == 2
      - &timed
        name: The status has the time at which it was written
        finally: object('widget/gear').metadata.managedFields.exists(m, m.?subresource.orValue('') == 'status' && timestamp(m.time) - timestamp(object('widget/gear').status.updated) <= duration('2s') && timestamp(object('widget/gear').status.updated) <= now)
    trials:
      - name: Alice asks for another size.
        clients:
          alice:
            - patch: widget/gear
              body: { spec: { size: 7 } }
        checks:
          - name: The status follows the spec
            finally: object('widget/gear').status.size == 7 && object('widget/gear').spec.size == 7
          - *timed
      - name: Alice comes an hour later.
        clients:
          alice:
            - wait: 1h
            - { patch: widget/gear, body: { spec: { size: 2 } } }
    hints:
      - Write the status only when there is something new to say.
      - 'Store `observedGeneration` in the status, and give the patch an `if` that compares `widget.?status.?observedGeneration.orValue(0)` with the generation.'
    solution:
      clients:
        controller:
          reconcile: { for: widgets }
          steps:
            - *read
            - if: widget.?status.?observedGeneration.orValue(0) != widget.metadata.generation
              <<: *report
      explain: |
        Its own write still wakes it once, but then it finds nothing to do. The time now means "when the status last changed".
