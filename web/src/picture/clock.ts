/** The moment, the name of this computer's zone, and how many minutes ahead of UTC its clock is. */
export type Now = [unixMillis: number, zoneName: string, offsetMinutes: number];

/** Asking takes too long to do for each frame. The offset follows a computer that travels. */
const ZONE_NAME = new Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";

/** In whole seconds. */
export function thisMoment(): Now {
  const now = new Date();
  return [now.setUTCMilliseconds(0), ZONE_NAME, -now.getTimezoneOffset()];
}
