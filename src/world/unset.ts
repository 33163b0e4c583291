/**
 * The first value of a number field that is overwritten before it is read. It is a fraction because V8 stores a field
 * that starts as a whole number differently, and discards compiled code when the first fraction arrives.
 */
export const UNSET = 0.5;
