export interface CoveredFunction {
  line: number;
  name: string;
  ran: boolean;
}

/** What one report says of one file. */
export interface FileCoverage {
  /** By line number, whether it ran. A line that cannot run is missing. */
  lines: Map<number, boolean>;
  /** Empty where the tool lists none. */
  functions: CoveredFunction[];
}

/** A file as a report lists it. */
export interface ReportedFile {
  /** Its path as the tool wrote it. */
  path: string;
  /** The folders that the path may be relative to. */
  roots?: readonly string[];
  /** On the JVM a path is a package and a name, and need not be where the file lies. */
  jvmPackage?: string;
  /** Most files of a report have not changed, so nothing is worked out until this is called. */
  read: () => FileCoverage;
}

/** Tools may list a line more than once. */
export function recordLine(lines: FileCoverage['lines'], line: number, ran: boolean): void {
  if (ran || !lines.has(line)) lines.set(line, ran);
}
