/** The local time, in whole seconds. */
export function millisSinceMidnight(): number {
  const now = new Date();
  return ((now.getHours() * 60 + now.getMinutes()) * 60 + now.getSeconds()) * 1000;
}
