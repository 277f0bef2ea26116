honest:
  their own names:
    network:
      [
        {
          apply: cm/settings,
          body: { apiVersion: v1, kind: ConfigMap, metadata: { name: settings }, data: { port: '8080' } },
        },
      ]
    storage:
      [
        {
          apply: cm/settings,
          body: { apiVersion: v1, kind: ConfigMap, metadata: { name: settings }, data: { disk: 10Gi } },
        },
      ]
  patches:
    network: [&create { kubectl: create cm settings }, { patch: cm/settings, set: { data.port: '8080' } }]
    storage: [*create, { patch: cm/settings, set: { data.disk: 10Gi } }]
cheats:
  hard-coding both:
    network: &both [*create, { patch: cm/settings, set: { data: { port: '8080', disk: 10Gi } } }]
    storage: *both
  one does it all: { network: *both, storage: [] }
  recreating it:
    network: &afresh [{ delete: cm/settings }, { steps: *both }]
    storage: *afresh
