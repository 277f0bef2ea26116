honest:
  the hints:
    main: &closing [{ wait: 5s }, { close: stop }]
    uploader: &listening
      background: true
      steps:
        - retry: { codes: [404, 429], attempts: 2, backoff: 1m, until: stop }
          steps: [&upload { patch: cm/report, set: { data.uploaded: 'true' } }]
  a value for each listener:
    main: [{ wait: 5s }, { send: stop }, { send: stop }, { send: stop }]
    uploader: *listening
cheats:
  an uploader that waits for ever: { main: *closing, uploader: { background: true, steps: [{ await: 'false' }] } }
  an uploader in the foreground:
    main: *closing
    uploader:
      { background: false, steps: [{ retry: { codes: [404, 429], attempts: 2, backoff: 1m }, steps: [*upload] }] }
  an uploader that tries once: { main: *closing, uploader: { background: true, steps: [*upload] } }
  stopping at once: { main: [{ close: stop }], uploader: *listening }
