/** A refusal, or a request that has no check to run, is over before this. */
const QUIET_MS = 1000;

/** Says why a request is taking long, if it does. */
export function withNotice<Result>(notice: string | false, request: Promise<Result>): Promise<Result> {
  const timer = notice ? setTimeout(() => console.error(notice), QUIET_MS) : undefined;
  return request.finally(() => clearTimeout(timer));
}
