import { type DeclarationReflection, type ProjectReflection, ReflectionKind, type SomeType } from "typedoc";

/** Finds the declaration that a guide means by a code span, such as `Agent`, `world.observe` or `lookAt(point)`. */
export class ApiNames {
  /** All that the import paths export. */
  readonly exports: DeclarationReflection[];
  readonly #members: DeclarationReflection[];
  /** Strings of union types. A bare `kickOff` may be that phase, and not the trainer's method. */
  readonly #literals: Set<unknown>;

  constructor(project: ProjectReflection) {
    this.exports = project.children!.flatMap(({ children = [] }) => children).filter((item) => !item.isReference());
    // A guide means a member of `Agent`, also one that is declared in its base.
    this.#members = this.exports
      .filter(({ name }) => name !== "BaseAgent")
      .flatMap(({ name, children = [] }) => children.filter((item) => name === "Agent" || !item.inheritedFrom));
    this.#literals = new Set(this.exports.flatMap(({ type }) => literalsOf(type)));
  }

  exported(name: string): DeclarationReflection | undefined {
    return this.exports.find((item) => item.name === name);
  }

  /** `undefined` unless the span can mean one declaration only. */
  resolve(span: string): DeclarationReflection | undefined {
    const [, path, call] = /^(?:await |new )?([\w.]+)(\(.*\))?$/s.exec(span.replaceAll("?.", ".")) ?? [];
    if (!path) return undefined;
    const [name, owner] = path.split(".").reverse() as [string, string?];
    if (owner) return only(this.#typesOf(owner).flatMap((type) => named(type.children ?? [], name)));
    // A plain word such as `time` or `evaluate` is as often a column, a value or a subcommand.
    if (!call && (!/[A-Z]/.test(name) || this.#literals.has(name))) return undefined;
    const members = named(this.#members, name).filter((item) => !call || item.kindOf(ReflectionKind.Method));
    return this.exported(name) ?? only(members) ?? only(members.filter(({ parent }) => parent!.name === "Agent"));
  }

  /** What code calls a value of this type: the type's own name, and those of the properties that hold one. */
  namesOf(type: string): string[] {
    const holders = this.#members.filter((item) => typesIn(item.type ?? item.getSignature?.type).includes(type));
    return [...new Set([type, ...holders.map(({ name }) => name)])];
  }

  /** `agent` is an `Agent` by its name, and `world` a `WorldModel` because the properties of that name are. */
  #typesOf(variable: string): DeclarationReflection[] {
    const namesake = this.exported(variable[0]!.toUpperCase() + variable.slice(1));
    const ofProperties = named(this.#members, variable).flatMap((item) =>
      typesIn(item.type ?? item.getSignature?.type),
    );
    return namesake ? [namesake] : this.exports.filter(({ name }) => ofProperties.includes(name));
  }
}

const named = (items: DeclarationReflection[], name: string): DeclarationReflection[] =>
  items.filter((item) => item.name === name);
const only = <Item>(items: Item[]): Item | undefined => (items.length === 1 ? items[0] : undefined);
const alternativesOf = (type?: SomeType): SomeType[] => (type?.type === "union" ? type.types : type ? [type] : []);
const literalsOf = (type?: SomeType): unknown[] =>
  alternativesOf(type).flatMap((item) => (item.type === "literal" ? [item.value] : []));
const typesIn = (type?: SomeType): string[] =>
  alternativesOf(type).flatMap((item) => (item.type === "reference" ? [item.name] : []));
