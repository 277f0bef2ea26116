import { Button, IconButton } from '../controls/button.tsx';
import { TONE_ICONS } from '../controls/callout.tsx';
import { Icon } from '../controls/icon.tsx';
import { Prose } from '../controls/prose.tsx';
import { dismiss, useNotices } from '../browser/notices.ts';

export function Notices() {
  return useNotices().map(({ topic, tone, text, action }) => (
    <div key={topic} className="notice" data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon name={TONE_ICONS[tone]} />
      <div className="row">
        <p>
          <Prose>{text}</Prose>
        </p>
        {action && (
          <Button
            small
            onClick={() => {
              dismiss(topic);
              action.run();
            }}
          >
            {action.label}
          </Button>
        )}
      </div>
      <IconButton icon="cross" label="Dismiss" onClick={() => dismiss(topic)} />
    </div>
  ));
}
