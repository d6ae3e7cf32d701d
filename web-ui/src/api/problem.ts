import type { FieldError, Problem } from "./schema";

/** The server's answer to a request that it refused. */
export class Refused extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

export function statusOf(error: unknown): number | undefined {
  return error instanceof Refused ? error.problem.status : undefined;
}

export function messageOf(error: unknown): string {
  if (!(error instanceof Refused)) return "The server cannot be reached.";
  // The detail of a refusal with fields cites lines of the request, which mean nothing in a form.
  const causes = error.problem.errors.map(({ field, cause }) => (field ? `${field}: ${cause}.` : `${cause}.`));
  return causes.join(" ") || error.message;
}

export function fieldErrorsOf(error: unknown): FieldError[] {
  return error instanceof Refused ? error.problem.errors : [];
}

/** What is wrong with a field or, if it is a list, with one of its items. */
export function causeOf(errors: FieldError[], field: string): string | undefined {
  return errors.find((error) => error.field === field || error.field.startsWith(`${field}[`))?.cause;
}
