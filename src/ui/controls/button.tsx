import type { ComponentProps } from 'react';
import { Icon, type IconName } from './icon.tsx';

export interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'primary' | 'quiet' | 'link';
  small?: boolean;
  icon?: IconName;
}

export function Button({ variant, small, icon, className, children, ...rest }: ButtonProps) {
  const classes = ['button', variant, small && 'small', className].filter(Boolean).join(' ');
  return (
    <button type="button" className={classes} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { icon: IconName; label: string }) {
  return <Button variant="quiet" small className="icon-only" aria-label={label} title={label} {...rest} />;
}
