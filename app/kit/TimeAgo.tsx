import type { ReactNode } from 'react';

const relative = new Intl.RelativeTimeFormat('en');
const minutesIn = { day: 1440, hour: 60, minute: 1 };

function describe(time: number): string {
  const minutes = (Date.now() - time) / 60_000;
  if (minutes > 14 * minutesIn.day) {
    return new Date(time).toLocaleDateString('en', { dateStyle: 'medium' });
  }
  const unit = (['day', 'hour', 'minute'] as const).find((each) => minutes >= minutesIn[each]);
  return unit ? relative.format(-Math.floor(minutes / minutesIn[unit]), unit) : 'just now';
}

export function TimeAgo({ time }: { time: number }): ReactNode {
  const date = new Date(time);
  return (
    <time dateTime={date.toISOString()} title={date.toLocaleString('en')}>
      {describe(time)}
    </time>
  );
}
