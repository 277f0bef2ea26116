version: 1
title: Stop that doesn't stop
description: One signal for two loops leaves one still writing, and a back-off does not listen at all.
given:
  - { apiVersion: v1, kind: ConfigMap, metadata: { name: beats } }
clients:
  main:
    - wait: 5s
    - send: stop
  heartbeat:
    copies: 2
    background: true
    steps:
      - loop: { every: 4s, until: stop }
        steps:
          - patch: configmap/beats
            body: { data: { '${{ client }}': '${{ string(round) }}' } }
  uploader:
    background: true
    steps:
      - retry: { codes: [404, 429], attempts: 2, backoff: 1m }
        steps:
          - &upload
            patch: configmap/report
            body: { data: { uploaded: 'true' } }
rounds: 2
lesson:
  topic: Caches, watches and lifetimes
  intro: |
    A program starts two heartbeat loops, and an uploader that backs off for a minute when it fails.

    Both loops listen on one `stop` channel. To shut down, `main` sends a value on it, as Go's `stop <- struct{}{}` does.
  predict:
    question: What is still running after the stop?
    choices:
      - Nothing.
      - Only the uploader's back-off.
      - One loop, and the uploader's back-off.
    answer: 3
  runs:
    - title: One signal
      select: heartbeat-2
      clients:
        main:
          - wait: 5s
          - send: stop
          - wait: 5s # The process lives on, as it does between two tests.
      explain: |
        A value that is sent on a channel reaches **one** receiver. The other loop never hears, and goes on writing.

        The uploader is asleep in its back-off and listens to nothing. In a test suite, both would run on into the next test.
      claims:
        - name: The second loop is left running.
          finds: heartbeat-2:loop
        - name: So is the back-off.
          finds: uploader:backoff
        - name: The second loop writes again after the first has stopped.
          finally: object('configmap/beats').data['heartbeat-2'] > object('configmap/beats').data['heartbeat-1']
    - title: Closing the channel
      select: heartbeat-2
      clients:
        main: &closing
          - wait: 5s
          - close: stop
      explain: |
        A channel that is **closed** wakes every receiver, now and later. Cancelling a context works this way.

        Both loops end. The back-off is still not listening.
      claims:
        - name: Both loops end.
          finally: clients['heartbeat-1'].done && clients['heartbeat-2'].done
        - name: The back-off is left running.
          finds: uploader:backoff
  challenge:
    fix: |
      Leave nothing running, in every order. The uploader must still try again if it is not stopped.
    edit: [main, uploader]
    may: { change: configmap/report }
    checks:
      - name: The program works for five seconds before it stops
        always: "!clients['heartbeat-1'].done || now >= timestamp(object('configmap/beats').metadata.creationTimestamp) + duration('5s')"
    trials:
      - name: The server is busy once, and nobody stops the uploader.
        given:
          - { apiVersion: v1, kind: ConfigMap, metadata: { name: report } }
        clients: { heartbeat: null, main: null }
        faults: [429]
        checks:
          - name: The uploader tries, and does not give up
            finally: "object('configmap/report').?data.?uploaded.orValue('') == 'true' || (!clients.uploader.done && clients.uploader.?status.orValue(0) == 429)"
        leaks: { allow: [uploader] }
    hints:
      - 'One `send` is one receiver. Use `close: stop`.'
      - 'Add `until: stop` to the options of the retry, so that the signal interrupts its back-off.'
    solution:
      clients:
        main: *closing
        uploader:
          background: true
          steps:
            - retry: { codes: [404, 429], attempts: 2, backoff: 1m, until: stop }
              steps:
                - *upload
      explain: |
        Stop by closing, and let every sleep listen for it. In Go, that is a `select` on `ctx.Done()` in place of `time.Sleep`.
